#include "common/net/enet_transport.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <utility>
#include <vector>

#include <poll.h>

#include "common/assert.hpp"
#include "common/net/courier.hpp"
#include "common/net/enet_datagram.hpp"
#include "common/net/enet_host.hpp"
#include "common/net/express_lane.hpp"
#include "common/prefetch.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t enet_header_bytes =
    sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
static_assert(ENET_PROTOCOL_MINIMUM_MTU - enet_header_bytes == min_payload_bytes + seal_bytes);

// A flood cannot hold up a tick: what these leave unread waits for the next `poll`.
constexpr int max_passes_per_poll = 512;
constexpr std::size_t min_datagrams_per_poll = 1024;
constexpr std::size_t datagrams_per_slot_and_poll = 4;
constexpr int max_passes_per_flush = 64;

constexpr Time sweep_period = 250ms;
constexpr int max_newcomers_per_sweep = 2048;

// A PeerId is the count of connections so far, followed by the slot's index in these bits.
constexpr unsigned slot_bits = 12;

// Our side of one of ENet's peers.
struct Slot {
  std::optional<PeerId> id;  // From `connected` until `close` or `disconnected`.
  std::size_t queued_bytes = 0;
  // While half open or half closed: when to give up, and on which connection.
  std::optional<Time> deadline;
  enet_uint32 deadline_connection = 0;
};

class Endpoint final : public EnetTransport {
 public:
  enum class Role : std::uint8_t { server, client };

  Endpoint(Host host, Role role, const ListenOptions& options)
      : role_(role),
        handshake_timeout_(options.handshake_timeout),
        slots_(host->peerCount),
        host_(std::move(host)),
        courier_(host_->socket, options.sending_thread) {
    if (role == Role::client) {
      slots_[0].id = next_id(0);
    } else {
      express_lane_ = ExpressLane::open(
          host_->socket, static_cast<int>(granted_buffers(*host_).receive_bytes / 2));
      // A host has no pointer for its owner, but ENet never touches a peer's.
      host_->peers[0].data = this;
      host_->intercept = [](ENetHost* self, ENetEvent*) {
        return static_cast<Endpoint*>(self->peers[0].data)->admit_datagram() ? 0 : 1;
      };
    }
  }

  ~Endpoint() override {
    // A disconnection makes the other side discard what it has not yet read, so it must not follow
    // closely on a last message.
    for (ENetPeer& peer : peers()) {
      if (slot_of(peer).queued_bytes == 0) enet_peer_disconnect(&peer, 0);
    }
    enet_host_flush(host_.get());
  }

  void poll(const Listener& listener) override {
    courier_.dispatch();
    const Time now = align_clocks();
    if (now >= next_sweep_) sweep(now);

    const std::size_t max_datagrams =
        min_datagrams_per_poll + datagrams_per_slot_and_poll * slots_.size();
    if (express_lane_) read_express_lane(listener, max_datagrams);
    for (int pass = 0; pass < max_passes_per_poll; ++pass) {
      // A pass also ends after 256 datagrams, at a new connection and at an empty or a huge
      // datagram. Only errno tells that it found the socket empty, without one more pass.
      ENetEvent event;
      errno = 0;
      int found = enet_host_service(host_.get(), &event, 0);
      const bool drained = found >= 0 && errno == EWOULDBLOCK;
      if (found < 0) {
        ++socket_errors_;
        found = enet_host_check_events(host_.get(), &event);
      }
      for (; found > 0; found = enet_host_check_events(host_.get(), &event)) {
        report(event, listener);
      }
      report_noticed(listener);
      if (drained || host_->totalReceivedPackets >= max_datagrams) break;
    }
    count_traffic();
  }

  void send(PeerId id, Channel channel, std::string_view bytes) override {
    ENetPeer* peer = find(id);
    if (peer == nullptr) return;
    PATINA_ASSERT(bytes.size() <= max_message_bytes);
    const bool reliable = channel == Channel::control;
    if (is_for_courier(*peer, channel, bytes.size())) return give_to_courier(*peer, bytes, nullptr);
    unflushed_ = true;
    Slot& slot = slot_of(*peer);
    if (reliable && slot.queued_bytes + bytes.size() > max_queued_bytes) {
      slot.id.reset();
      enet_peer_disconnect(peer, 0);
      noticed_.push_back({TransportEvent::Kind::disconnected, id});
      return;
    }

    ENetPacket* packet = enet_packet_create(
        bytes.data(), bytes.size(),
        reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    PATINA_ASSERT(packet != nullptr);
    if (reliable) {
      slot.queued_bytes += bytes.size();
      packet->userData = &slot;
      packet->freeCallback = [](ENetPacket* done) {
        static_cast<Slot*>(done->userData)->queued_bytes -= done->dataLength;
      };
    }
    if (enet_peer_send(peer, raw(channel), packet) != 0) enet_packet_destroy(packet);
  }

  void seal_and_send(PeerId id, Channel channel, std::string_view bytes,
                     const Sealing& sealing) override {
    ENetPeer* peer = find(id);
    if (peer != nullptr && is_for_courier(*peer, channel, bytes.size() + seal_bytes)) {
      return give_to_courier(*peer, bytes, &sealing);
    }
    EnetTransport::seal_and_send(id, channel, bytes, sealing);
  }

  void flush() override {
    courier_.dispatch();
    if (!std::exchange(unflushed_, false)) return;
    align_clocks();
    // A failed send ends ENet's pass, and would keep every later peer waiting for a tick.
    for (int pass = 0; pass < max_passes_per_flush; ++pass) {
      errno = 0;
      enet_host_flush(host_.get());
      if (errno == 0) break;
      ++socket_errors_;
    }
    count_traffic();
  }

  void close(PeerId id) override {
    ENetPeer* peer = find(id);
    if (peer == nullptr) return;
    unflushed_ = true;
    Slot& slot = slot_of(*peer);
    slot.id.reset();
    if (slot.queued_bytes > 0) {
      enet_peer_disconnect_later(peer, 0);
    } else {
      enet_peer_disconnect(peer, 0);
    }
  }

  [[nodiscard]] std::size_t max_payload(PeerId id) const override {
    const ENetPeer* peer = find(id);
    return peer != nullptr ? peer->mtu - enet_header_bytes : min_payload_bytes + seal_bytes;
  }

  [[nodiscard]] std::size_t queued_bytes(PeerId id) const override {
    const ENetPeer* peer = find(id);
    return peer != nullptr ? slots_[peer->incomingPeerID].queued_bytes : 0;
  }

  [[nodiscard]] std::string address(PeerId id) const override {
    const ENetPeer* peer = find(id);
    return peer != nullptr ? to_string({peer->address.host, peer->address.port}) : "gone";
  }

  void wait(Time limit) override {
    if (limit <= Time::zero()) return;
    std::array sockets{pollfd{host_->socket, POLLIN, 0},
                       pollfd{express_lane_ ? express_lane_->socket() : -1, POLLIN, 0}};
    const timespec timeout{.tv_sec = limit / 1s, .tv_nsec = (limit % 1s).count()};
    ppoll(sockets.data(), sockets.size(), &timeout, nullptr);
  }

  void linger(Time limit) override {
    const Time end = align_clocks() + limit;
    while (true) {
      poll([](const TransportEvent&) {});
      if (std::ranges::none_of(peers(), is_closing) || align_clocks() >= end) return;
      wait(10ms);
    }
  }

  [[nodiscard]] Address local_address() const override {
    ENetAddress bound{};
    enet_socket_get_address(host_->socket, &bound);
    return {bound.host, bound.port};
  }

  [[nodiscard]] SocketBuffers buffers() const override { return granted_buffers(*host_); }
  [[nodiscard]] Traffic traffic() const override { return traffic_; }
  [[nodiscard]] std::uint64_t socket_errors() const override {
    return socket_errors_ + courier_.failures();
  }

 private:
  static bool is_closing(const ENetPeer& peer) {
    return peer.state == ENET_PEER_STATE_DISCONNECT_LATER ||
           peer.state == ENET_PEER_STATE_DISCONNECTING;
  }

  [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
  Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }
  PeerId next_id(std::size_t slot) { return PeerId{++connections_ << slot_bits | slot}; }

  [[nodiscard]] ENetPeer* find(PeerId id) const {
    const std::size_t index = raw(id) & ((1U << slot_bits) - 1);
    return index < slots_.size() && slots_[index].id == id ? &host_->peers[index] : nullptr;
  }

  // ENet's own counters have 32 bits. Each `poll` also counts its datagrams from 0.
  void count_traffic() {
    traffic_.sent_bytes += std::exchange(host_->totalSentData, 0);
    traffic_.sent_datagrams += std::exchange(host_->totalSentPackets, 0);
    traffic_.received_bytes += std::exchange(host_->totalReceivedData, 0);
    traffic_.received_datagrams += std::exchange(host_->totalReceivedPackets, 0);
  }

  [[nodiscard]] bool is_for_courier(const ENetPeer& peer, Channel channel,
                                    std::size_t bytes) const {
    return role_ == Role::server && channel == Channel::state &&
           bytes <= peer.mtu - enet_header_bytes;
  }

  void give_to_courier(ENetPeer& peer, std::string_view bytes, const Sealing* sealing) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    // A server sends to its peers in turn.
    if (&peer != &peers().back()) prefetch(&peer + 1, sizeof peer);
    traffic_.sent_bytes += courier_.add(peer, bytes, sealing);
    ++traffic_.sent_datagrams;
  }

  void report(const ENetEvent& event, const Listener& listener) {
    Slot& slot = slot_of(*event.peer);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      configure_peer(*event.peer);
      slot.deadline.reset();
      if (role_ == Role::server) slot.id = next_id(event.peer->incomingPeerID);
      listener({TransportEvent::Kind::connected, *slot.id});
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      if (const auto id = std::exchange(slot.id, std::nullopt)) {
        listener({TransportEvent::Kind::disconnected, *id});
      }
    } else {
      const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet,
                                                                      enet_packet_destroy);
      if (!slot.id) return;
      const std::string_view bytes(reinterpret_cast<const char*>(packet->data), packet->dataLength);
      if (role_ == Role::server && bytes.size() > max_payload(*slot.id)) {
        listener({TransportEvent::Kind::oversized, *slot.id, Channel{event.channelID}});
      } else {
        listener({TransportEvent::Kind::message, *slot.id, Channel{event.channelID}, bytes});
      }
    }
  }

  void read_express_lane(const Listener& listener, std::size_t max_datagrams) {
    for (std::size_t read = 0; read < max_datagrams; read += ExpressLane::messages_per_read) {
      const auto messages = express_lane_->read();
      for (const auto& message : messages) {
        if (message.slot < slots_.size()) prefetch(&host_->peers[message.slot].address, 1);
      }
      for (const auto& [from, slot, session, bytes] : messages) {
        traffic_.received_bytes += ExpressLane::header_bytes + bytes.size();
        ++traffic_.received_datagrams;
        if (slot >= slots_.size() || !slots_[slot].id) continue;
        const ENetPeer& peer = host_->peers[slot];
        if (is_at(peer, from) && peer.incomingSessionID == session)
          listener({TransportEvent::Kind::message, *slots_[slot].id, Channel::state, bytes});
      }
      if (messages.size() < ExpressLane::messages_per_read) return;
    }
  }

  static bool is_at(const ENetPeer& peer, ENetAddress address) {
    return peer.address.host == address.host && peer.address.port == address.port;
  }

  void report_noticed(const Listener& listener) {
    // The listener may cause more, which wait for the next pass.
    for (const TransportEvent& event : std::exchange(noticed_, {})) {
      const bool stale =
          event.kind == TransportEvent::Kind::oversized && find(event.peer) == nullptr;
      if (!stale) listener(event);
    }
  }

  // Whether ENet may read the datagram that it has just received, perhaps cut short.
  bool admit_datagram() {
    const Screening screening = screen_datagram({host_->receivedData, host_->receivedDataLength});
    if (screening.starts_oversized && screening.slot < slots_.size()) {
      const auto id = slots_[screening.slot].id;
      if (id && is_at(host_->peers[screening.slot], host_->receivedAddress)) {
        noticed_.push_back({TransportEvent::Kind::oversized, *id});
      }
    }
    host_->receivedDataLength = screening.safe_bytes;
    // Nothing can be sent to port 0.
    if (screening.safe_bytes == 0 || host_->receivedAddress.port == 0) return false;
    if (!screening.newcomer) return true;
    return ++newcomers_ <= max_newcomers_per_sweep && has_slot_for(*host_, host_->receivedAddress);
  }

  // Frees the slots of connections that never finish opening or closing.
  void sweep(Time now) {
    next_sweep_ = now + sweep_period;
    newcomers_ = 0;
    for (ENetPeer& peer : peers()) {
      Slot& slot = slot_of(peer);
      if (peer.state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && !is_closing(peer)) {
        slot.deadline.reset();
      } else if (!slot.deadline || slot.deadline_connection != peer.connectID) {
        slot.deadline = now + handshake_timeout_;
        slot.deadline_connection = peer.connectID;
      } else if (now >= *slot.deadline) {
        slot.deadline.reset();
        enet_peer_reset(&peer);
      }
    }
  }

  Role role_;
  Time handshake_timeout_;
  std::vector<Slot> slots_;  // Outlives the host, whose packets point into it.
  Host host_;
  std::vector<TransportEvent> noticed_;  // Events of our own, which ENet will not report.
  Courier courier_;
  std::unique_ptr<ExpressLane> express_lane_;  // Only a server may have one.
  bool unflushed_ = true;                      // Whether ENet has been given anything to send.
  std::uint64_t connections_ = 0;
  Traffic traffic_;
  std::uint64_t socket_errors_ = 0;
  Time next_sweep_{};
  int newcomers_ = 0;
};

}  // namespace

Result<std::unique_ptr<EnetTransport>> EnetTransport::listen(const ListenOptions& options) {
  auto host = open_server_host(options);
  PATINA_TRY(host);
  return std::make_unique<Endpoint>(std::move(*host), Endpoint::Role::server, options);
}

Result<std::unique_ptr<EnetTransport>> EnetTransport::connect(Address server) {
  auto host = open_client_host(server);
  PATINA_TRY(host);
  return std::make_unique<Endpoint>(std::move(*host), Endpoint::Role::client, ListenOptions{});
}

Result<std::unique_ptr<EnetTransport>> EnetTransport::connect(std::string_view server) {
  return resolve_server(server).and_then([](Address address) { return connect(address); });
}

}  // namespace patina
