// An ENet host with safe limits and a steady clock. No other file touches ENet's structures, whose
// layout differs between releases, or relies on how ENet fills them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "common/net/enet_transport.hpp"

namespace patina {

// Fails unless this, as ENet encodes a version, is the one whose headers were compiled in.
Result<> check_enet_version(std::uint32_t linked);

// Reads the steady clock. ENet reads the wall clock, where a step forward would time out every peer
// and a step back would halt resending, so this also takes any such step out of ENet's time.
Time align_clocks();

// Its peers are named by their indexes.
class EnetHost {
 public:
  // What ENet adds to a message that fits one datagram, at most.
  static constexpr std::size_t header_bytes = 28;

  enum class Phase : std::uint8_t { other, unused, half_open, closing };

  struct Peer {
    Phase phase{};
    std::uint32_t connection = 0;  // Tells it from the peer index's earlier ones.
    std::size_t mtu = 0;
    std::uint8_t incoming_session = 0;
    std::uint8_t outgoing_session = 0;
  };

  struct Event {
    TransportEvent::Kind kind{};  // `connected`, `message` or `disconnected`.
    std::size_t peer_index = 0;
    Channel channel{};
    std::string_view bytes{};
  };

  enum class Pass : std::uint8_t { drained, unfinished, failed };

  // Both are called from within ENet, and must not call it.
  struct Hooks {
    // May alter a datagram that ENet has read. It gives the sender, or none to discard it.
    std::function<std::optional<Address>(std::span<char>)> after_read;
    std::function<void()> before_write;
  };

  // On a UDP socket of its own. Its only peer is connecting to `server`.
  static Result<std::unique_ptr<EnetHost>> for_client(Address server);
  // On a copy of `socket`, which must keep datagrams apart and need not be UDP. A
  // `max_per_address` of 0 sets no limit.
  static Result<std::unique_ptr<EnetHost>> for_server(int socket, std::size_t slots,
                                                      std::size_t max_per_address);
  struct State;
  explicit EnetHost(std::unique_ptr<State> state);
  EnetHost(const EnetHost&) = delete;
  EnetHost& operator=(const EnetHost&) = delete;
  ~EnetHost();

  void set_hooks(Hooks hooks);
  // One pass of resending, reading and sending. It also ends after 256 datagrams, at a new
  // connection and at an empty or a huge datagram.
  Pass service(const std::function<void(const Event&)>& report);
  // Sends what is queued. False if a send failed, which ends it.
  bool flush();

  void send(std::size_t peer_index, Channel channel, std::string_view bytes);
  // Control bytes that the peer has not yet acknowledged.
  [[nodiscard]] std::size_t queued_bytes(std::size_t peer_index) const;
  [[nodiscard]] std::size_t queued_messages(std::size_t peer_index) const;
  // Discards what is queued.
  void disconnect(std::size_t peer_index);
  void disconnect_when_delivered(std::size_t peer_index);
  // Frees the peer without a word, and without an event.
  void reset(std::size_t peer_index);

  [[nodiscard]] std::size_t slots() const;
  [[nodiscard]] Peer peer(std::size_t peer_index) const;
  // The one that ENet gives to the next newcomer, if it takes one.
  [[nodiscard]] std::optional<std::size_t> next_free_peer_index() const;
  [[nodiscard]] int socket() const;
  [[nodiscard]] Traffic traffic() const;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace patina
