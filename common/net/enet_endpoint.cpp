#include "common/net/enet_endpoint.hpp"

#include <utility>

#include "common/assert.hpp"
#include "common/net/native_socket.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using Kind = TransportEvent::Kind;

constexpr std::size_t max_passes_per_flush = 64;

std::size_t socket_option(int socket, int name) {
  int value = 0;
  socklen_t size = sizeof value;
  getsockopt(socket, SOL_SOCKET, name, reinterpret_cast<char*>(&value), &size);
  return static_cast<std::size_t>(value);
}

}  // namespace

EnetEndpoint::EnetEndpoint(std::unique_ptr<EnetHost> host, int socket, Time handshake_timeout)
    : host_(std::move(host)),
      socket_(socket),
      handshake_timeout_(handshake_timeout),
      slots_(host_->slots()),
      deadlines_(host_->slots()) {}

void EnetEndpoint::send(PeerId id, Channel channel, std::string_view bytes) {
  const auto peer_index = find(id);
  if (!peer_index) return;
  PATINA_ASSERT(bytes.size() <= max_message_bytes);
  unflushed_ = true;
  if (channel == Channel::control &&
      (host_->queued_bytes(*peer_index) + bytes.size() > max_queued_bytes ||
       host_->queued_messages(*peer_index) == max_queued_messages)) {
    slots_[*peer_index].id.reset();
    host_->disconnect(*peer_index);
    return notice({Kind::disconnected, id});
  }
  host_->send(*peer_index, channel, bytes);
}

void EnetEndpoint::close(PeerId id) {
  const auto peer_index = find(id);
  if (!peer_index) return;
  unflushed_ = true;
  slots_[*peer_index].id.reset();
  host_->disconnect_when_delivered(*peer_index);
}

std::size_t EnetEndpoint::max_payload(PeerId id) const {
  const auto peer_index = find(id);
  return peer_index ? max_payload_in(*peer_index) : Slot().max_payload;
}

std::size_t EnetEndpoint::queued_bytes(PeerId id) const {
  const auto peer_index = find(id);
  return peer_index ? host_->queued_bytes(*peer_index) : 0;
}

void EnetEndpoint::wait(Time limit) {
  if (limit > Time::zero()) wait_until_readable(socket_, limit);
}

void EnetEndpoint::linger(Time limit) {
  const auto any_closing = [this] {
    for (std::size_t peer_index = 0; peer_index < slots_.size(); ++peer_index) {
      if (host_->peer(peer_index).phase == EnetHost::Phase::closing) return true;
    }
    return false;
  };
  const Time end = align_clocks() + limit;
  while (true) {
    poll([](const TransportEvent&) {});
    if (!any_closing() || align_clocks() >= end) return;
    wait(10ms);
  }
}

Address EnetEndpoint::local_address() const {
  sockaddr_in bound{};
  socklen_t size = sizeof bound;
  getsockname(socket_, reinterpret_cast<sockaddr*>(&bound), &size);
  return {bound.sin_addr.s_addr, ntohs(bound.sin_port)};
}

SocketBuffers EnetEndpoint::buffers() const {
  return {socket_option(socket_, SO_RCVBUF), socket_option(socket_, SO_SNDBUF)};
}

void EnetEndpoint::assign_id(std::size_t peer_index) {
  slots_[peer_index].id = PeerId{++connections_ << peer_index_bits | peer_index};
}

void EnetEndpoint::report(const EnetHost::Event& event, const Listener& listener) {
  Slot& peer = slots_[event.peer_index];
  const std::optional<PeerId> id = peer.id;
  if (event.kind == Kind::connected) {
    peer.max_payload = host_->peer(event.peer_index).mtu - EnetHost::header_bytes;
    deadlines_[event.peer_index].reset();
  } else if (event.kind == Kind::disconnected) {
    peer.id.reset();
  }
  if (id) listener({event.kind, *id, event.channel, event.bytes});
}

void EnetEndpoint::report_noticed(const Listener& listener) {
  // The listener may cause more, which wait for the next call.
  for (const TransportEvent& event : std::exchange(noticed_, {})) {
    if (event.kind != Kind::oversized || find(event.peer)) listener(event);
  }
}

std::size_t EnetEndpoint::flush_host() {
  if (!std::exchange(unflushed_, false)) return 0;
  align_clocks();
  std::size_t failures = 0;
  while (failures < max_passes_per_flush && !host_->flush()) ++failures;
  return failures;
}

bool EnetEndpoint::sweep(Time now) {
  if (now < next_sweep_) return false;
  next_sweep_ = now + sweep_period;
  for (std::size_t peer_index = 0; peer_index < slots_.size(); ++peer_index) {
    const EnetHost::Peer peer = host_->peer(peer_index);
    std::optional<Deadline>& deadline = deadlines_[peer_index];
    if (peer.phase == EnetHost::Phase::other || peer.phase == EnetHost::Phase::unused) {
      deadline.reset();
    } else if (!deadline || deadline->connection != peer.connection) {
      deadline = Deadline{now + handshake_timeout_, peer.connection};
    } else if (now >= deadline->time) {
      deadline.reset();
      host_->reset(peer_index);
    }
  }
  return true;
}

void EnetEndpoint::disconnect_all() {
  // A disconnection makes the other side discard what it has not yet read, so it must not follow
  // closely on a last message.
  for (std::size_t peer_index = 0; peer_index < slots_.size(); ++peer_index) {
    if (host_->queued_bytes(peer_index) == 0) host_->disconnect(peer_index);
  }
  host_->flush();
}

}  // namespace patina
