#include "tests/bench/sealed_host.hpp"

#include <cerrno>
#include <cstring>
#include <span>
#include <system_error>

namespace patina {
namespace {

// The server's own tuning, so that the floor gains and loses nothing by it.
constexpr std::size_t socket_buffer_bytes_per_peer = 4096;
constexpr std::size_t min_socket_buffer_bytes = std::size_t{256} * 1024;
constexpr enet_uint32 ping_interval_ms = 5000;

constexpr std::size_t counter_bytes = sizeof(std::uint64_t);
constexpr std::size_t overhead_bytes = counter_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES;

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;
using Plaintext = std::array<unsigned char, SealedHost::max_datagram_bytes>;

// A datagram begins with its counter.
Nonce nonce_of(const ENetPacket& packet) {
  Nonce nonce{};
  std::memcpy(nonce.data() + nonce.size() - counter_bytes, packet.data, counter_bytes);
  return nonce;
}

ENetAddress loopback(std::uint16_t port) { return {htonl(INADDR_LOOPBACK), port}; }

Result<ENetHost*> create_host(std::size_t peers) {
  const ENetAddress any_port = loopback(0);
  ENetHost* host = enet_host_create(&any_port, peers, 1, 0, 0);
  if (host != nullptr) return host;
  return fail("cannot open a UDP socket: {}", std::generic_category().message(errno));
}

}  // namespace

Result<SealedHost> SealedHost::listen(std::size_t peers, const SecretKey& key) {
  const auto host = create_host(peers);
  PATINA_TRY(host);
  const auto bytes =
      static_cast<int>(min_socket_buffer_bytes + peers * socket_buffer_bytes_per_peer);
  enet_socket_set_option((*host)->socket, ENET_SOCKOPT_RCVBUF, bytes);
  enet_socket_set_option((*host)->socket, ENET_SOCKOPT_SNDBUF, bytes);
  return SealedHost(*host, key, 0);
}

Result<SealedHost> SealedHost::connect(std::uint16_t loopback_port, const SecretKey& key) {
  const auto host = create_host(1);
  PATINA_TRY(host);
  // All share one key, so each counts from a range of its own.
  SealedHost sealed(*host, key, std::uint64_t{(*host)->address.port} << 48U);
  const ENetAddress server = loopback(loopback_port);
  if (enet_host_connect(*host, &server, 1, 0) == nullptr) return fail("out of memory");
  return sealed;
}

void SealedHost::receive() {
  // Each service call walks every peer, so events are taken with check_events, and errno spares a
  // last call that would only find the socket empty.
  for (bool drained = false; !drained;) {
    ENetEvent event;
    errno = 0;
    int found = enet_host_service(host_.get(), &event, 0);
    drained = found < 0 || errno == EWOULDBLOCK;
    for (; found > 0; found = enet_host_check_events(host_.get(), &event)) handle(event);
  }
}

void SealedHost::send_to_all(std::size_t bytes) {
  const Plaintext plaintext{};
  for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) continue;
    ENetPacket* packet = enet_packet_create(nullptr, bytes, 0);
    ++counter_;
    std::memcpy(packet->data, &counter_, counter_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet->data + counter_bytes, nullptr,
                                              plaintext.data(), bytes - overhead_bytes, nullptr, 0,
                                              nullptr, nonce_of(*packet).data(), key_.data());
    if (enet_peer_send(&peer, 0, packet) != 0) enet_packet_destroy(packet);
  }
  enet_host_flush(host_.get());
}

std::size_t SealedHost::receive_buffer_bytes() const {
  int bytes = 0;
  socklen_t size = sizeof bytes;
  getsockopt(host_->socket, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
  return static_cast<std::size_t>(bytes);
}

void SealedHost::handle(const ENetEvent& event) {
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_ping_interval(event.peer, ping_interval_ms);
  }
  if (event.type != ENET_EVENT_TYPE_RECEIVE) return;
  const ENetPacket& packet = *event.packet;
  Plaintext plaintext;
  if (packet.dataLength >= overhead_bytes && packet.dataLength <= max_datagram_bytes &&
      crypto_aead_chacha20poly1305_ietf_decrypt(plaintext.data(), nullptr, nullptr,
                                                packet.data + counter_bytes,
                                                packet.dataLength - counter_bytes, nullptr, 0,
                                                nonce_of(packet).data(), key_.data()) == 0) {
    ++decrypted_;
  }
  enet_packet_destroy(event.packet);
}

}  // namespace patina
