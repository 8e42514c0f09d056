// A transport with one peer, whose part a target plays.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/transport.hpp"

namespace patina::fuzz {

class Line final : public Transport {
 public:
  struct Packet {
    Channel channel{};
    std::string bytes{};
    TransportEvent::Kind kind = TransportEvent::Kind::message;
  };

  // As every transport promises, nothing follows the end of a connection.
  void poll(const Listener& listener) override {
    for (const auto& [channel, bytes, kind] : std::exchange(inbox, {})) {
      if (closed_) return;
      closed_ = kind == TransportEvent::Kind::disconnected;
      listener({kind, PeerId{}, channel, bytes});
    }
  }
  void send(PeerId, Channel channel, std::string_view bytes) override {
    if (!closed_) sent.push_back({channel, std::string(bytes)});
  }
  void flush() override {}
  void close(PeerId) override { closed_ = true; }
  [[nodiscard]] std::size_t max_payload(PeerId) const override {
    return min_payload_bytes + seal_bytes;
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId) const override { return 0; }
  [[nodiscard]] std::string address(PeerId) const override { return "fuzz"; }

  std::vector<Packet> inbox{{.kind = TransportEvent::Kind::connected}};
  std::vector<Packet> sent;

 private:
  bool closed_ = false;
};

}  // namespace patina::fuzz
