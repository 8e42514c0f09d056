// A client's end of the encrypted layer, over any transport that is connecting to one server.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/secure/password.hpp"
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
    std::string password{};  // Proven to a trusted server that asks for one, and never sent.
    std::shared_ptr<PasswordKeyCache> password_keys = std::make_shared<PasswordKeyCache>();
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
  void read_reply(const TransportEvent& reply, const Listener& listener);
  void finish_handshake(const Listener& listener);
  void give_up(PeerId server, TransportEvent::Kind kind, std::string_view reason,
               const Listener& listener);

  Transport& wire_;
  std::string prologue_;
  Trust trust_;
  std::string password_;  // Emptied if the server asks for none.
  std::shared_ptr<PasswordKeyCache> password_keys_;
  std::optional<noise::Handshake> handshake_;
  std::optional<PeerId> awaiting_answer_;  // The server, between its message and our last.
  std::optional<Seal> seal_;
  std::string incoming_;
  std::string outgoing_;
};

}  // namespace patina
