// Messages to and from peers. ENet and WebSockets implement it, and for tests a seeded lossy
// network does. The encrypted layer in common/secure is one too, over any of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace patina {

// One connection. A transport never gives out the same id twice.
enum class PeerId : std::uint64_t {};

enum class Channel : std::uint8_t {
  control,  // Reliable and in order.
  state,    // May be lost, doubled or reordered.
};

// What encryption adds to each message.
inline constexpr std::size_t seal_bytes = 18;
// The payload that fits one datagram on every connection: the smallest MTU, less ENet's headers and
// the seal.
inline constexpr std::size_t min_payload_bytes = 548 - seal_bytes;
// The largest message that a server may send, sealed. One above `max_payload` is fragmented.
inline constexpr std::size_t max_message_bytes = std::size_t{64} * 1024;

struct TransportEvent {
  enum class Kind : std::uint8_t {
    connected,
    message,
    oversized,     // The peer sent a message that does not fit one datagram. It was discarded.
    disconnected,  // Also ends a client's attempt to connect.
    refused,       // Instead of `connected`. Trying again would not help a client.
  };

  Kind kind{};
  PeerId peer{};
  Channel channel{};
  std::string_view bytes{};  // Valid during the call. With the last two kinds, any reason.
  // For a state message that did not come from the peer's address. See `vouch_for_source`.
  bool from_new_address = false;
};

// Calls that name a peer which has gone do nothing.
class Transport {
 public:
  using Listener = std::function<void(const TransportEvent&)>;

  // A peer that leaves more control bytes unacknowledged is disconnected.
  static constexpr std::size_t max_queued_bytes = std::size_t{4} * 1024 * 1024;

  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // Reports all that has arrived, without waiting. The listener may call `send` and `close`.
  virtual void poll(const Listener& listener) = 0;
  // Queues a copy of the message for the next `flush` or `poll`.
  virtual void send(PeerId peer, Channel channel, std::string_view bytes) = 0;
  // The same, for a message that only a peer which has proven its key can read.
  virtual void send_sealed(PeerId peer, Channel channel, std::string_view bytes) {
    send(peer, channel, bytes);
  }
  virtual void flush() = 0;
  // Delivers what is queued on the control channel, then disconnects. No event for it follows.
  virtual void close(PeerId peer) = 0;
  // While a message `from_new_address` is being reported: it is this peer's, and is no replay. The
  // transport may then move the connection to that address.
  virtual void vouch_for_source(PeerId /*peer*/) {}

  // The largest message that fits one datagram to this peer; at least `min_payload_bytes`.
  [[nodiscard]] virtual std::size_t max_payload(PeerId peer) const = 0;
  // Control bytes that the peer has not yet acknowledged.
  [[nodiscard]] virtual std::size_t queued_bytes(PeerId peer) const = 0;
  // For logs and messages, as HOST:PORT.
  [[nodiscard]] virtual std::string address(PeerId peer) const = 0;
};

}  // namespace patina
