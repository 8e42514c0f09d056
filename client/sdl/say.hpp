// What the client tells standard error.
#pragma once

#include <cstdio>
#include <string_view>

#include "common/text.hpp"

namespace patina {

inline void say(std::string_view sentence) {
  std::fputs(fmt::format("patina-client: {}\n", printable(sentence)).c_str(), stderr);
}

template <class T>
bool succeeded(const Result<T>& result) {
  if (!result) say(result.error());
  return result.has_value();
}

}  // namespace patina
