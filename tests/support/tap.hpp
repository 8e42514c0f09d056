// A transport that passes everything on, and keeps a copy for the test to read, alter or replay.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/transport.hpp"

namespace patina {

class Tap final : public Transport {
 public:
  struct Message {
    bool sent = false;  // Or else it was received.
    Channel channel{};
    std::string bytes{};
  };

  explicit Tap(Transport& inner) : inner_(inner) {}

  void poll(const Listener& listener) override {
    inner_.poll([&](const TransportEvent& event) {
      if (event.kind == TransportEvent::Kind::message) {
        messages.push_back({false, event.channel, std::string(event.bytes)});
      }
      listener(event);
    });
  }
  void send(PeerId peer, Channel channel, std::string_view bytes) override {
    messages.push_back({true, channel, std::string(bytes)});
    if (!swallows) inner_.send(peer, channel, bytes);
  }
  void flush() override { inner_.flush(); }
  void close(PeerId peer) override { inner_.close(peer); }
  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return inner_.max_payload(peer);
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    return inner_.queued_bytes(peer);
  }
  [[nodiscard]] std::string address(PeerId peer) const override { return inner_.address(peer); }

  std::vector<Message> messages;
  bool swallows = false;  // What is sent goes no further.

 private:
  Transport& inner_;
};

}  // namespace patina
