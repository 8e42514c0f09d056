// A peer's address as a transport gives it: HOST:PORT.
#pragma once

#include <string>
#include <string_view>

namespace patina {

inline std::string host_of(std::string_view address) {
  return std::string(address.substr(0, address.rfind(':')));
}

}  // namespace patina
