#include "common/net/enet_host.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <enet/enet.h>

#include "common/assert.hpp"
#include "common/ids.hpp"
#include "common/net/native_socket.hpp"
#include "common/steady_now.hpp"

namespace patina {

static_assert(ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 17) &&
                  ENET_VERSION < ENET_VERSION_CREATE(1, 4, 0),
              "Patina needs ENet 1.3, from 1.3.17 on");
static_assert(EnetHost::header_bytes ==
              sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment));
static_assert(ENET_PROTOCOL_MINIMUM_MTU - EnetHost::header_bytes == min_payload_bytes + seal_bytes);

struct EnetHost::State {
  struct Queued {
    std::size_t bytes = 0;
    std::size_t messages = 0;
  };

  std::vector<Queued> queued;  // Outlives the host, whose packets point into it.
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host{nullptr, enet_host_destroy};
  Hooks hooks;
  Traffic traffic;

  // ENet's own counters have 32 bits.
  void count_traffic() {
    traffic.sent_bytes += std::exchange(host->totalSentData, 0);
    traffic.sent_datagrams += std::exchange(host->totalSentPackets, 0);
    traffic.received_bytes += std::exchange(host->totalReceivedData, 0);
    traffic.received_datagrams += std::exchange(host->totalReceivedPackets, 0);
  }
};

namespace {

using Kind = TransportEvent::Kind;

constexpr std::size_t channel_count = 2;
// Bytes that have arrived and are not yet delivered, for each peer.
constexpr std::size_t max_waiting_from_client_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_waiting_from_server_bytes = std::size_t{1024} * 1024;
// A backstop, later than the deadlines of the layers above, which can give a reason.
constexpr enet_uint32 min_timeout_ms = 15'000;
constexpr enet_uint32 max_timeout_ms = 30'000;
// Pings serve only that backstop and ENet's estimate of the round trip. Each ping and each answer
// is a datagram of its own, so ENet's 500 ms would add an eighth to all.
constexpr enet_uint32 ping_interval_ms = 5000;

// Only this tells how one of ENet's passes ended, so a hook must leave it as it was.
struct KeepError {
  ~KeepError() { set_socket_error(error); }
  std::error_code error = socket_error();
};

std::string version_text(std::uint32_t version) {
  return fmt::format("{}.{}.{}", ENET_VERSION_GET_MAJOR(version), ENET_VERSION_GET_MINOR(version),
                     ENET_VERSION_GET_PATCH(version));
}

Result<std::unique_ptr<EnetHost::State>> open_host(std::size_t slots,
                                                   std::size_t max_waiting_bytes) {
  PATINA_TRY(check_enet_version(enet_linked_version()));
  if (enet_initialize() != 0) return fail("cannot start ENet");
  auto state = std::make_unique<EnetHost::State>();
  state->queued.resize(slots);
  auto& host = state->host;
  host.reset(enet_host_create(nullptr, slots, channel_count, 0, 0));
  if (!host) return fail("cannot open a UDP socket: {}", socket_error().message());
  keep_from_child_processes(static_cast<int>(host->socket));
  host->maximumPacketSize = max_message_bytes;
  host->maximumWaitingData = max_waiting_bytes;
  return state;
}

// ENet restores its defaults for every connection.
void configure(ENetPeer& peer) {
  peer.mtu = std::min(peer.mtu, enet_uint32{EnetTransport::mtu_bytes});
  // Without deceleration ENet never discards state messages by itself: the sender paces them.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_timeout(&peer, ENET_PEER_TIMEOUT_LIMIT, min_timeout_ms, max_timeout_ms);
  enet_peer_ping_interval(&peer, ping_interval_ms);
}

void pass_on(const ENetEvent& event, const std::function<void(const EnetHost::Event&)>& report) {
  const std::size_t peer_index = event.peer->incomingPeerID;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    configure(*event.peer);
    report({Kind::connected, peer_index});
  } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    report({Kind::disconnected, peer_index});
  } else {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet,
                                                                    enet_packet_destroy);
    report({Kind::message,
            peer_index,
            Channel{event.channelID},
            {reinterpret_cast<const char*>(packet->data), packet->dataLength}});
  }
}

enet_uint32 wrapped_ms(Time time) {
  return static_cast<enet_uint32>(time / std::chrono::milliseconds{1});
}

}  // namespace

Result<> check_enet_version(std::uint32_t linked) {
  if (linked == ENET_VERSION) return {};
  return fail("this program was built for ENet {} and has found {}: build it again on this system",
              version_text(ENET_VERSION), version_text(linked));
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

Result<std::unique_ptr<EnetHost>> EnetHost::for_client(Address server) {
  auto state = open_host(1, max_waiting_from_server_bytes);
  PATINA_TRY(state);
  const ENetAddress address{server.host, server.port};
  if (enet_host_connect((*state)->host.get(), &address, channel_count, 0) == nullptr) {
    return fail("cannot connect to {}: out of memory", to_string(server));
  }
  return std::make_unique<EnetHost>(std::move(*state));
}

Result<std::unique_ptr<EnetHost>> EnetHost::for_server(int socket, std::size_t slots,
                                                       std::size_t max_per_address) {
  auto state = open_host(slots, max_waiting_from_client_bytes);
  PATINA_TRY(state);
  ENetHost& host = *(*state)->host;
  if (!duplicate_socket(socket, static_cast<int>(host.socket)))
    return fail("cannot give ENet its socket: {}", socket_error().message());
  if (max_per_address > 0) host.duplicatePeers = max_per_address;
  return std::make_unique<EnetHost>(std::move(*state));
}

EnetHost::EnetHost(std::unique_ptr<State> state) : state_(std::move(state)) {}

EnetHost::~EnetHost() = default;

void EnetHost::set_hooks(Hooks hooks) {
  state_->hooks = std::move(hooks);
  // A compressor is offered each datagram just before it is written, and may decline.
  const ENetCompressor compressor{
      &state_->hooks,
      [](void* context, const ENetBuffer*, std::size_t, std::size_t, enet_uint8*, std::size_t) {
        const KeepError kept;
        static_cast<Hooks*>(context)->before_write();
        return std::size_t{0};
      },
      nullptr, nullptr};
  enet_host_compress(state_->host.get(), &compressor);
  state_->host->intercept = [](ENetHost* host, ENetEvent*) {
    const KeepError kept;
    const auto sender =
        static_cast<Hooks*>(host->compressor.context)
            ->after_read({reinterpret_cast<char*>(host->receivedData), host->receivedDataLength});
    if (sender) host->receivedAddress = {sender->host, sender->port};
    return sender ? 0 : 1;
  };
}

EnetHost::Pass EnetHost::service(const std::function<void(const Event&)>& report) {
  ENetHost* host = state_->host.get();
  ENetEvent event;
  set_socket_error({});
  int found = enet_host_service(host, &event, 0);
  Pass pass = would_block(socket_error()) ? Pass::drained : Pass::unfinished;
  if (found < 0) {
    pass = Pass::failed;
    found = enet_host_check_events(host, &event);
  }
  for (; found > 0; found = enet_host_check_events(host, &event)) pass_on(event, report);
  state_->count_traffic();
  return pass;
}

bool EnetHost::flush() {
  set_socket_error({});
  enet_host_flush(state_->host.get());
  const bool sent = !socket_error();
  state_->count_traffic();
  return sent;
}

void EnetHost::send(std::size_t peer_index, Channel channel, std::string_view bytes) {
  const bool reliable = channel == Channel::control;
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(),
      reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
  PATINA_ASSERT(packet != nullptr);
  if (reliable) {
    State::Queued& queued = state_->queued[peer_index];
    queued = {queued.bytes + bytes.size(), queued.messages + 1};
    packet->userData = &queued;
    packet->freeCallback = [](ENetPacket* done) {
      auto& left = *static_cast<State::Queued*>(done->userData);
      left = {left.bytes - done->dataLength, left.messages - 1};
    };
  }
  if (enet_peer_send(&state_->host->peers[peer_index], raw(channel), packet) != 0)
    enet_packet_destroy(packet);
}

std::size_t EnetHost::queued_bytes(std::size_t peer_index) const {
  return state_->queued[peer_index].bytes;
}

std::size_t EnetHost::queued_messages(std::size_t peer_index) const {
  return state_->queued[peer_index].messages;
}

void EnetHost::disconnect(std::size_t peer_index) {
  enet_peer_disconnect(&state_->host->peers[peer_index], 0);
}

void EnetHost::disconnect_when_delivered(std::size_t peer_index) {
  if (queued_bytes(peer_index) == 0) return disconnect(peer_index);
  enet_peer_disconnect_later(&state_->host->peers[peer_index], 0);
}

void EnetHost::reset(std::size_t peer_index) { enet_peer_reset(&state_->host->peers[peer_index]); }

std::size_t EnetHost::slots() const { return state_->queued.size(); }

EnetHost::Peer EnetHost::peer(std::size_t peer_index) const {
  const ENetPeer& peer = state_->host->peers[peer_index];
  Phase phase = peer.state == ENET_PEER_STATE_DISCONNECTED ? Phase::unused : Phase::other;
  if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) phase = Phase::half_open;
  if (peer.state == ENET_PEER_STATE_DISCONNECT_LATER || peer.state == ENET_PEER_STATE_DISCONNECTING)
    phase = Phase::closing;
  return {phase, peer.connectID, peer.mtu, peer.incomingSessionID, peer.outgoingSessionID};
}

std::optional<std::size_t> EnetHost::next_free_peer_index() const {
  for (std::size_t peer_index = 0; peer_index < slots(); ++peer_index) {
    if (state_->host->peers[peer_index].state == ENET_PEER_STATE_DISCONNECTED) return peer_index;
  }
  return std::nullopt;
}

int EnetHost::socket() const { return static_cast<int>(state_->host->socket); }

Traffic EnetHost::traffic() const { return state_->traffic; }

}  // namespace patina
