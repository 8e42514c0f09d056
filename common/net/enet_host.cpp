#include "common/net/enet_host.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>

#include "common/steady_now.hpp"

namespace patina {
namespace {

constexpr std::size_t channel_count = 2;
// Bytes that have arrived and are not yet delivered, for each peer.
constexpr std::size_t max_waiting_from_client_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_waiting_from_server_bytes = std::size_t{1024} * 1024;
constexpr std::size_t socket_buffer_bytes_per_slot = 4096;
// A backstop, later than the deadlines of the layers above, which can give a reason.
constexpr enet_uint32 min_timeout_ms = 15'000;
constexpr enet_uint32 max_timeout_ms = 30'000;
// Each ping and each answer is a datagram of its own, so ENet's 500 ms would add an eighth to all.
constexpr enet_uint32 ping_interval_ms = 2000;

Result<Host> open_host(std::size_t slots, std::size_t max_waiting_bytes) {
  if (enet_initialize() != 0) return fail("cannot start ENet");
  Host host(enet_host_create(nullptr, slots, channel_count, 0, 0));
  if (!host) return fail("cannot open a UDP socket: {}", std::generic_category().message(errno));
  fcntl(host->socket, F_SETFD, FD_CLOEXEC);
  host->maximumPacketSize = max_message_bytes;
  host->maximumWaitingData = max_waiting_bytes;
  return host;
}

std::string why_not_bound(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use; stop the program that has it, or choose another";
    case EADDRNOTAVAIL:
      return "that address is not on this machine";
    case EACCES:
      return "no permission; ports below 1024 are for privileged programs";
    default:
      return std::generic_category().message(error);
  }
}

std::size_t socket_option(ENetSocket socket, int name) {
  int value = 0;
  socklen_t size = sizeof value;
  getsockopt(socket, SOL_SOCKET, name, &value, &size);
  return static_cast<std::size_t>(value);
}

enet_uint32 wrapped_ms(Time time) {
  return static_cast<enet_uint32>(time / std::chrono::milliseconds{1});
}

}  // namespace

Result<Host> open_server_host(const ListenOptions& options) {
  if (options.peers < 1 || options.peers > ListenOptions::max_peers) {
    return fail("a server holds 1 to {} peers, not {}", ListenOptions::max_peers, options.peers);
  }
  const auto address = resolve(options.bind, options.port);
  if (!address) return fail("cannot listen: {}", address.error());
  const std::size_t slots = options.peers + ListenOptions::spare_slots;
  auto host = open_host(slots, max_waiting_from_client_bytes);
  PATINA_TRY(host);

  const ENetSocket socket = (*host)->socket;
  const ENetAddress wanted{address->host, address->port};
  if (enet_socket_bind(socket, &wanted) != 0) {
    const std::string why = why_not_bound(errno);
    return fail("cannot listen on {}: {}", to_string(*address), why);
  }
  const auto buffer_bytes = static_cast<int>(slots * socket_buffer_bytes_per_slot);
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, buffer_bytes);
  enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, buffer_bytes);
  if (options.max_per_address > 0) (*host)->duplicatePeers = options.max_per_address;
  return host;
}

Result<Host> open_client_host(Address server) {
  auto host = open_host(1, max_waiting_from_server_bytes);
  PATINA_TRY(host);
  const ENetAddress address{server.host, server.port};
  if (enet_host_connect(host->get(), &address, channel_count, 0) == nullptr) {
    return fail("cannot connect to {}: out of memory", to_string(server));
  }
  return host;
}

bool has_slot_for(const ENetHost& host, const ENetAddress& from) {
  // This also keeps one address below the limit of unfinished handshakes, with 1,000 players.
  constexpr std::size_t reserved_slots = 48;
  constexpr std::size_t reserved_slots_per_address = 8;
  std::size_t unused = 0;
  std::size_t own = 0;
  for (const ENetPeer& peer : std::span(host.peers, host.peerCount)) {
    if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
      own += peer.address.host == from.host ? 1 : 0;
    } else if (++unused > reserved_slots) {
      return true;
    }
  }
  return own < reserved_slots_per_address;
}

void configure_peer(ENetPeer& peer) {
  peer.mtu = std::min(peer.mtu, enet_uint32{EnetTransport::mtu_bytes});
  // Without deceleration ENet never discards state messages by itself: the sender paces them.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_timeout(&peer, ENET_PEER_TIMEOUT_LIMIT, min_timeout_ms, max_timeout_ms);
  enet_peer_ping_interval(&peer, ping_interval_ms);
}

SocketBuffers granted_buffers(const ENetHost& host) {
  return {socket_option(host.socket, SO_RCVBUF), socket_option(host.socket, SO_SNDBUF)};
}

Time align_clocks() {
  constexpr int tolerance_ms = 250;
  // ENet has one clock for the process. Threads that see the same step write the same correction.
  static const enet_uint32 lead_ms = enet_time_get() - wrapped_ms(steady_now());
  const Time now = steady_now();
  const auto step_ms = static_cast<std::int32_t>(enet_time_get() - lead_ms - wrapped_ms(now));
  if (step_ms < -tolerance_ms || step_ms > tolerance_ms) {
    enet_time_set(wrapped_ms(steady_now()) + lead_ms);
  }
  return now;
}

}  // namespace patina
