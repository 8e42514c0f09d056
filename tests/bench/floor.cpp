#include "tests/bench/floor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <thread>
#include <vector>

#include <arpa/inet.h>
#include <sodium.h>
#include <sys/socket.h>

#include "common/net/batch_receiver.hpp"
#include "common/net/enet_transport.hpp"
#include "common/net/udp_socket.hpp"

namespace patina {
namespace {

constexpr std::size_t peer_buffer_bytes = std::size_t{256} * 1024;
// The peers take their turns in this many groups, spread over the tick as the bots are.
constexpr std::size_t peer_groups = 16;

// A datagram has its nonce where the game's has ENet's header and a counter, and ends in a tag.
constexpr std::size_t nonce_bytes = crypto_aead_chacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t overhead_bytes = nonce_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES;
// Only zeros are ever encrypted with it.
constexpr std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_KEYBYTES> floor_key{};
using Payload = std::array<unsigned char, EnetTransport::mtu_bytes>;

Address any_loopback_port() { return {htonl(INADDR_LOOPBACK), 0}; }

std::size_t size_of(DatagramRate rate) {
  return std::clamp(static_cast<std::size_t>(std::lround(rate.bytes)), overhead_bytes,
                    EnetTransport::mtu_bytes);
}

std::string_view seal_zeros(std::uint64_t nonce, std::span<unsigned char> datagram) {
  static constexpr Payload zeros{};
  std::memcpy(datagram.data(), &nonce, sizeof nonce);
  crypto_aead_chacha20poly1305_ietf_encrypt(&datagram[nonce_bytes], nullptr, zeros.data(),
                                            datagram.size() - overhead_bytes, nullptr, 0, nullptr,
                                            datagram.data(), floor_key.data());
  return {reinterpret_cast<const char*>(datagram.data()), datagram.size()};
}

bool is_authentic(std::string_view datagram) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(datagram.data());
  Payload plain;
  return datagram.size() >= overhead_bytes && datagram.size() <= plain.size() &&
         crypto_aead_chacha20poly1305_ietf_decrypt(
             plain.data(), nullptr, nullptr, bytes + nonce_bytes, datagram.size() - nonce_bytes,
             nullptr, 0, bytes, floor_key.data()) == 0;
}

class FloorHost {
 public:
  FloorHost(UdpSocket socket, std::size_t peers, DatagramRate rate)
      : socket_(std::move(socket)),
        receiver_(socket_),
        per_tick_(rate.per_tick),
        size_(size_of(rate)),
        bytes_(size_ * UdpSocket::max_per_send),
        peers_(peers) {}

  void receive() {
    for (auto batch = receiver_.read(); !batch.empty(); batch = receiver_.read()) {
      for (const auto& [path, bytes] : batch) {
        if (!is_authentic(bytes)) continue;
        ++traffic.received_datagrams;
        traffic.received_bytes += bytes.size();
        if (!knows_all()) meet(path, bytes);
      }
    }
  }

  void send() {
    if (!knows_all()) return;
    std::array<Datagram, UdpSocket::max_per_send> batch;
    for (owed_ += per_tick_; owed_ >= 1;) {
      const std::size_t count = std::min(static_cast<std::size_t>(owed_), batch.size());
      for (std::size_t at = 0; at < count; ++at, ++made_) {
        batch[at] = {peers_[made_ % peers_.size()],
                     seal_zeros(made_, std::span(bytes_).subspan(at * size_, size_))};
      }
      const std::size_t sent = socket_.send({batch.data(), count}).sent;
      traffic.sent_datagrams += sent;
      traffic.sent_bytes += sent * size_;
      owed_ -= static_cast<double>(count);
    }
  }

  [[nodiscard]] bool knows_all() const { return known_ == peers_.size(); }

  Traffic traffic;

 private:
  // A peer's nonce is its number. The game too sends in the order in which the sockets were opened.
  void meet(const UdpPath& path, std::string_view datagram) {
    std::uint64_t number = 0;
    std::memcpy(&number, datagram.data(), sizeof number);
    if (std::exchange(peers_.at(number), path) != path) ++known_;
  }

  UdpSocket socket_;
  BatchReceiver receiver_;
  double per_tick_;
  std::size_t size_;
  std::vector<unsigned char> bytes_;
  std::vector<UdpPath> peers_;
  std::size_t known_ = 0;
  double owed_ = 0;
  std::uint64_t made_ = 0;
};

Address address_of(const UdpSocket& socket) {
  sockaddr_in bound{};
  socklen_t size = sizeof bound;
  getsockname(socket.number(), reinterpret_cast<sockaddr*>(&bound), &size);
  return {bound.sin_addr.s_addr, ntohs(bound.sin_port)};
}

std::size_t receive_buffer_of(const UdpSocket& socket) {
  int bytes = 0;
  socklen_t size = sizeof bytes;
  getsockopt(socket.number(), SOL_SOCKET, SO_RCVBUF, &bytes, &size);
  return static_cast<std::size_t>(bytes);
}

}  // namespace

DatagramRate rate_of(std::uint64_t datagrams, std::uint64_t bytes, Ticks ticks) {
  const auto count = static_cast<double>(datagrams);
  return {count / static_cast<double>(ticks), static_cast<double>(bytes) / std::max(count, 1.0)};
}

Floor::Floor(const Workload& workload)
    : workload_(workload), peers_("the floor's peers", [this] { return run_peers(); }) {}

// Returns only if it fails.
Result<> Floor::run_peers() const {
  while (!orders_->given) std::this_thread::sleep_for(std::chrono::milliseconds{100});
  if (sodium_init() < 0) return fail("cannot start libsodium");
  struct Peer {
    UdpSocket socket;
    std::string input;
    double owed = 1;
  };
  std::vector<Peer> peers;
  while (peers.size() < workload_.players) {
    auto socket = UdpSocket::bind(any_loopback_port(), peer_buffer_bytes);
    PATINA_TRY(socket);
    Payload input{};
    peers.push_back(
        {std::move(*socket),
         std::string(seal_zeros(peers.size(), std::span(input).first(size_of(orders_->rate))))});
  }
  const double per_turn = orders_->rate.per_tick / static_cast<double>(peers.size());
  Payload state;
  Time due = steady_now();
  for (std::size_t turn = 0;; ++turn) {
    for (std::size_t index = turn % peer_groups; index < peers.size(); index += peer_groups) {
      Peer& peer = peers[index];
      while (recv(peer.socket.number(), state.data(), state.size(), 0) >= 0) continue;
      const Datagram datagram{{orders_->host}, peer.input};
      for (peer.owed += per_turn; peer.owed >= 1; --peer.owed)
        std::ignore = peer.socket.send({&datagram, 1});
    }
    due = std::max(due + workload_.rate.time(1) / int{peer_groups}, steady_now() - Pacer::max_lag);
    std::this_thread::sleep_for(due - steady_now());
  }
}

Result<FloorFigures> Floor::measure(DatagramRate sent, DatagramRate received) {
  if (sodium_init() < 0) return fail("cannot start libsodium");
  auto socket = UdpSocket::bind(any_loopback_port(),
                                ListenOptions{.peers = workload_.players}.socket_buffer_bytes());
  PATINA_TRY(socket);
  orders_->host = address_of(*socket);
  orders_->rate = received;
  orders_->given = true;
  const bool drains = !fits_a_tick(receive_buffer_of(*socket), workload_.players);
  FloorHost host(std::move(*socket), workload_.players, sent);
  const auto respond = [&](Time, TickMeter&) -> Result<> {
    host.send();
    return {};
  };
  TickLoop loop(workload_.rate, {[&](Time) { host.receive(); }, respond, drains}, peers_);
  PATINA_TRY(loop.run_until("the floor's peers", [&] { return host.knows_all(); }));
  PATINA_TRY(loop.run_for(1));
  host.traffic = {};
  const auto timing = loop.measure(workload_.seconds, [] { return true; });
  PATINA_TRY(timing);
  const Traffic& traffic = host.traffic;
  return FloorFigures{*timing, rate_of(traffic.sent_datagrams, traffic.sent_bytes, timing->ticks),
                      rate_of(traffic.received_datagrams, traffic.received_bytes, timing->ticks)};
}

}  // namespace patina
