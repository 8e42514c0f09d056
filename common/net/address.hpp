// IPv4 addresses, and reading them as people type them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

inline constexpr std::uint16_t default_port = 7777;

struct Address {
  std::uint32_t host = 0;  // In network byte order. Zero stands for all of this machine's.
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};

// As 127.0.0.1:7777.
std::string to_string(Address address);

// A dotted address, or a name to look up, which may take a while.
Result<Address> resolve(std::string_view host, std::uint16_t port);

// A server to connect to, as HOST or HOST:PORT.
Result<Address> resolve_server(std::string_view host_and_port);

}  // namespace patina
