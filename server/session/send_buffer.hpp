// Messages that one thread has sealed, until they can be given to the transport.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/secure/secure_server.hpp"

namespace patina {

class SendBuffer {
 public:
  void add(SecureServer& secure, PeerId peer, Channel channel, std::string_view message) {
    const std::size_t start = bytes_.size();
    secure.seal(peer, channel, message, bytes_);
    if (bytes_.size() > start) messages_.push_back({peer, channel, bytes_.size() - start});
  }

  // In order. It keeps its memory.
  void empty_into(SecureServer& secure) {
    std::string_view rest = bytes_;
    for (const auto& [peer, channel, size] : messages_) {
      secure.send_sealed(peer, channel, rest.substr(0, size));
      rest.remove_prefix(size);
    }
    messages_.clear();
    bytes_.clear();
  }

 private:
  struct Message {
    PeerId peer{};
    Channel channel{};
    std::size_t size = 0;
  };

  std::vector<Message> messages_;
  std::string bytes_;  // Of all of them, end to end.
};

}  // namespace patina
