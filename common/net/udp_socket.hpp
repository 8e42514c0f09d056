// A server's UDP socket. It can answer from whichever of the machine's addresses a client wrote to,
// and tells a full send buffer from a datagram that cannot be sent at all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <netinet/in.h>
#include <sys/socket.h>

#include "common/net/address.hpp"
#include "common/os/descriptor.hpp"

namespace patina {

// Both ends of a datagram's way. A client accepts answers only from the address that it wrote to.
struct UdpPath {
  Address remote{};
  std::uint32_t local_host = 0;  // Zero on a socket that is bound to one address.

  bool operator==(const UdpPath&) const = default;
};

struct Datagram {
  UdpPath path{};
  std::string_view bytes{};
};

struct SendResult {
  std::size_t sent = 0;  // From the first on.
  bool full = false;     // Whether the next one, if any, failed only for lack of room.
};

// The ancillary data that names a datagram's local address.
struct alignas(cmsghdr) PacketInfo {
  std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> bytes;
};

// Any thread may use it.
class UdpSocket {
 public:
  static constexpr std::size_t max_per_send = 128;

  // The kernel may grant smaller buffers. The error gives the cause alone.
  static Result<UdpSocket> bind(Address address, std::size_t buffer_bytes);

  // Sends up to `max_per_send` datagrams in order, and stops at the first that fails.
  [[nodiscard]] SendResult send(std::span<const Datagram> datagrams) const;
  // After a call has failed. ICMP errors about earlier datagrams fail one call each, and take up
  // room in the receive buffer until they are read.
  void discard_errors() const;

  [[nodiscard]] int number() const { return socket_.number(); }

 private:
  explicit UdpSocket(Descriptor socket) : socket_(std::move(socket)) {}

  Descriptor socket_;
};

}  // namespace patina
