// The Transport on ENet over UDP, for a server or for one client. Use each from one thread at a
// time.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/net/address.hpp"
#include "common/result.hpp"
#include "common/tick.hpp"
#include "common/transport.hpp"

namespace patina {

struct ListenOptions {
  // ENet numbers its peers with 12 bits, and the spare ones need numbers too.
  static constexpr std::size_t max_peers = 4000;
  // Kept beyond `peers`, so that a full server can still tell a newcomer so.
  static constexpr std::size_t spare_slots = 64;

  std::string bind = "0.0.0.0";
  std::uint16_t port = default_port;  // 0 picks a free one.
  std::size_t peers = 1000;
  // Further connections from one IP address get no answer. 0 sets no limit.
  std::size_t max_per_address = 0;
  // How long a connection may stay half open, or half closed.
  Time handshake_timeout = std::chrono::seconds{5};
  // Whether datagrams are sent on a second thread.
  bool sending_thread = false;
  // For a datagram that starts with two bytes of 255. An answer that is empty, or is larger than
  // the query, is not sent.
  std::function<std::string(std::string_view query)> answer_query{};

  // What the server asks of the kernel, in each direction.
  [[nodiscard]] std::size_t socket_buffer_bytes() const {
    constexpr std::size_t bytes_per_peer = 4096;
    return (peers + spare_slots) * bytes_per_peer;
  }
};

// What the kernel granted, which may be less than was asked for.
struct SocketBuffers {
  std::size_t receive_bytes = 0;
  std::size_t send_bytes = 0;
};

// UDP payloads since the start, with ENet's headers, acknowledgements and resends.
struct Traffic {
  std::uint64_t sent_bytes = 0;
  std::uint64_t sent_datagrams = 0;
  std::uint64_t received_bytes = 0;
  std::uint64_t received_datagrams = 0;
};

class EnetTransport : public Transport {
 public:
  // The largest datagram sent. It passes VPNs and tunnels whole.
  static constexpr std::size_t mtu_bytes = 1200;
  // As `max_queued_bytes`, in messages however short, as ENet walks over all of them in each pass.
  static constexpr std::size_t max_queued_messages = 2048;

  static Result<std::unique_ptr<EnetTransport>> listen(const ListenOptions& options);
  // Returns at once: `poll` later reports `connected` or `disconnected`.
  static Result<std::unique_ptr<EnetTransport>> connect(Address server);
  // The same, to HOST or HOST:PORT.
  static Result<std::unique_ptr<EnetTransport>> connect(std::string_view server);

  // Sleeps until a datagram has arrived, or for `limit`.
  virtual void wait(Time limit) = 0;
  // Before exiting: keeps resending to closed peers until all have answered, or for `limit`.
  virtual void linger(Time limit) = 0;

  [[nodiscard]] virtual Address local_address() const = 0;
  [[nodiscard]] virtual SocketBuffers buffers() const = 0;
  // As of the last `poll` or `flush`.
  [[nodiscard]] virtual Traffic traffic() const = 0;
  // Datagrams that could not be sent, were dropped behind a full send buffer, or were too large to
  // read.
  [[nodiscard]] virtual std::uint64_t socket_errors() const = 0;
};

}  // namespace patina
