// A TCP connection to a loopback port that sends whatever a test likes. It frames WebSocket
// messages itself, so that it shares nothing with the server.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/os/descriptor.hpp"

namespace patina {

class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port);

  void send(std::string_view bytes) const;
  // Until the other end closes.
  std::string read_all();

  // Gives the status line. Each of the headers ends in CR LF.
  std::string upgrade(std::string_view headers = "");
  void send_frame(std::string_view payload, std::uint8_t first_byte = binary) const;
  // A binary message, without waiting.
  std::optional<std::string> read_frame();
  // It reads and discards what has come.
  bool has_closed();

  static constexpr std::uint8_t binary = 0x82;
  static constexpr std::uint8_t text = 0x81;
  static constexpr std::uint8_t ping = 0x89;

 private:
  void read_more();

  Descriptor socket_;
  std::string unread_;
  bool has_ended_ = false;
};

}  // namespace patina
