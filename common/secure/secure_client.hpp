// A client's end of the encrypted layer, over any transport that is connecting to one server.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/secure/seal.hpp"

namespace patina {

// Whether to go on with the server that has proven this key. The error is for the player.
using Trust = std::function<Result<>(const PublicKey&)>;

// It reports `connected` once the handshake is done. Its caller decides how long to wait for that.
class SecureClient final : public Transport {
 public:
  struct Options {
    std::uint16_t version = 0;
    KeyPair key{};
    KeyPair ephemeral = KeyPair::random();
    Trust trust{};  // Asked before the player's key is sent. Without it, any server will do.
  };

  // `wire` outlives this.
  SecureClient(Transport& wire, Options options);

  void poll(const Listener& listener) override;
  void send(PeerId peer, Channel channel, std::string_view bytes) override;
  void flush() override { wire_.flush(); }
  void close(PeerId peer) override { wire_.close(peer); }

  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return wire_.max_payload(peer) - seal_bytes;
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    return wire_.queued_bytes(peer);
  }
  [[nodiscard]] std::string address(PeerId peer) const override { return wire_.address(peer); }

 private:
  void handle(const TransportEvent& event, const Listener& listener);
  void finish_handshake(const TransportEvent& reply, const Listener& listener);

  Transport& wire_;
  std::string prologue_;
  Trust trust_;
  std::optional<noise::Handshake> handshake_;
  std::optional<Seal> seal_;
  std::string incoming_;
  std::string outgoing_;
};

}  // namespace patina
