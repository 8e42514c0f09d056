// The value of something that can fail, or a sentence that names the cause.
#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

namespace patina {

template <class T = void>
using Result = tl::expected<T, std::string>;

template <class... Args>
[[nodiscard]] tl::unexpected<std::string> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace patina

// Returns the error of a failed Result from the calling function.
#define PATINA_TRY(result)                                                          \
  do {                                                                              \
    if (const auto& tried = (result); !tried) return tl::unexpected(tried.error()); \
  } while (false)
