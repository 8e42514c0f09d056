// Where and how a server takes browsers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace patina {

struct WebOptions {
  std::string bind{};
  std::uint16_t port = 0;  // 0 picks a free one.
  std::string folder{};    // Of the page.
  // An address or a network whose X-Forwarded-For is believed.
  std::string proxy = "127.0.0.1";
  std::size_t peers = 1000;
  std::size_t max_per_address = 0;  // WebSockets. 0 sets no limit.
};

}  // namespace patina
