#include "common/net/enet_batch.hpp"

#include <algorithm>
#include <array>

#include <sys/socket.h>

#include "common/ids.hpp"
#include "common/prefetch.hpp"

namespace patina {
namespace {

constexpr std::size_t datagrams_per_call = 128;

// ENet's header without the time of sending, which only reliable commands need, and one command.
struct Preamble {
  enet_uint16 peer_and_session;
  ENetProtocolSendUnsequenced command;
};
static_assert(sizeof(Preamble) == 10);

}  // namespace

std::size_t DatagramBatch::add(ENetPeer& peer, std::string_view message, const Sealing* sealing) {
  const std::size_t size = message.size() + (sealing != nullptr ? seal_bytes : 0);
  const Preamble preamble{
      htons(static_cast<enet_uint16>(peer.outgoingPeerID |
                                     peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT)),
      {{unsigned{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
        raw(Channel::state), 0},
       htons(++peer.outgoingUnsequencedGroup),
       htons(static_cast<enet_uint16>(size))}};
  bytes_.append(reinterpret_cast<const char*>(&preamble), sizeof preamble);
  if (sealing != nullptr) {
    Sealing::lay_out(message, bytes_);
  } else {
    bytes_ += message;
  }
  datagrams_.push_back({{AF_INET, htons(peer.address.port), {peer.address.host}, {}},
                        sizeof preamble + size,
                        sealing != nullptr ? *sealing : Sealing{}});
  // For the next ones, as stores that wait for memory hold up all that follows.
  prefetch(datagrams_.data() + datagrams_.size(), 2 * sizeof datagrams_.back());
  prefetch(bytes_.data() + bytes_.size(), message.size() + cache_line_bytes);
  return datagrams_.back().size;
}

std::size_t DatagramBatch::send(ENetSocket socket) {
  std::array<mmsghdr, datagrams_per_call> headers{};
  std::array<iovec, datagrams_per_call> buffers{};
  std::size_t failures = 0;
  char* bytes = bytes_.data();
  for (std::size_t first = 0; first < datagrams_.size(); first += datagrams_per_call) {
    const std::size_t count = std::min(datagrams_per_call, datagrams_.size() - first);
    for (std::size_t index = 0; index < count; ++index) {
      auto& [address, size, sealing] = datagrams_[first + index];
      if (sealing.apply != nullptr) {
        sealing.apply(sealing, std::span(bytes, size).subspan(sizeof(Preamble)));
      }
      buffers[index] = {bytes, size};
      headers[index].msg_hdr = {&address, sizeof address, &buffers[index], 1, nullptr, 0, 0};
      bytes += size;
    }
    for (std::size_t next = 0; next < count;) {
      const int sent =
          sendmmsg(socket, &headers[next], static_cast<unsigned>(count - next), MSG_NOSIGNAL);
      if (sent <= 0) ++failures;
      next += static_cast<std::size_t>(std::max(sent, 1));
    }
  }
  datagrams_.clear();
  bytes_.clear();
  return failures;
}

}  // namespace patina
