// One end of the floor: a bare ENet host that encrypts what it sends and decrypts what it receives.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <enet/enet.h>
#include <sodium.h>

#include "common/result.hpp"

namespace patina {

using SecretKey = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_KEYBYTES>;

class SealedHost {
 public:
  static constexpr std::size_t max_datagram_bytes = 400;

  // On a free loopback port.
  static Result<SealedHost> listen(std::size_t peers, const SecretKey& key);
  static Result<SealedHost> connect(std::uint16_t loopback_port, const SecretKey& key);

  // Empties the socket.
  void receive();
  // One datagram of this size, counter and tag included, to each connected peer.
  void send_to_all(std::size_t bytes);

  [[nodiscard]] std::uint16_t port() const { return host_->address.port; }
  [[nodiscard]] std::size_t connected() const { return host_->connectedPeers; }
  // The datagrams so far that were authentic.
  [[nodiscard]] std::uint64_t decrypted() const { return decrypted_; }
  [[nodiscard]] std::size_t receive_buffer_bytes() const;

 private:
  SealedHost(ENetHost* host, const SecretKey& key, std::uint64_t first_counter)
      : host_(host, enet_host_destroy), key_(key), counter_(first_counter) {}

  void handle(const ENetEvent& event);

  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_;
  SecretKey key_;
  std::uint64_t counter_;
  std::uint64_t decrypted_ = 0;
};

}  // namespace patina
