// Carries datagrams to and from a server's ENet host over a local socket pair. On a UDP socket of
// its own, ENet would let the kernel choose each datagram's source address, and would silently drop
// whatever found the send buffer full.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "common/net/enet_host.hpp"
#include "common/net/udp_socket.hpp"

namespace patina {

class EnetBridge {
 public:
  struct Sockets {
    Descriptor ours;
    Descriptor enets;
  };

  struct Callbacks {
    // A request to connect has come by this path, and any connection that it makes has this peer
    // index. `client_peer_index` is the client's own number for it.
    std::function<void(std::size_t peer_index, const UdpPath& path,
                       std::uint16_t client_peer_index)>
        newcomer;
    // ENet has written a datagram. Its tag has this peer index, where the client expects its own.
    std::function<void(std::size_t peer_index, std::string_view datagram)> written;
  };

  static Result<Sockets> open_sockets();
  // The host is on the pair's other socket, and is not serviced or flushed once this has gone.
  EnetBridge(Descriptor ours, EnetHost& host, Callbacks callbacks);
  EnetBridge(const EnetBridge&) = delete;
  EnetBridge& operator=(const EnetBridge&) = delete;
  ~EnetBridge() = default;

  // Leaves a datagram, which is not empty, for ENet's next pass. False if too many are unread.
  bool give(const Datagram& datagram);
  [[nodiscard]] bool has_unread() const { return !unread_.empty(); }
  // Reports what ENet has written. Call it after each pass and each flush.
  void collect();

 private:
  struct Unread {
    UdpPath path;
    std::optional<Address> known_as;  // None for a newcomer.
  };

  std::optional<Address> after_read(std::span<char> datagram);

  Descriptor socket_;
  EnetHost& host_;
  Callbacks callbacks_;
  std::deque<Unread> unread_;
  // For each peer index, the address that ENet knows its client by, even after the client has
  // moved.
  std::vector<Address> first_addresses_;
  std::size_t uncollected_ = 0;
};

}  // namespace patina
