// Reads a server's datagrams many at a time. ENet would make a system call for each, and would not
// say which of the machine's addresses it came to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "common/net/udp_socket.hpp"

namespace patina {

class BatchReceiver {
 public:
  static constexpr std::size_t datagrams_per_read = 64;
  // The most that ENet reads.
  static constexpr std::size_t max_datagram_bytes = 4096;

  // The socket outlives this.
  explicit BatchReceiver(const UdpSocket& socket);
  BatchReceiver(const BatchReceiver&) = delete;
  BatchReceiver& operator=(const BatchReceiver&) = delete;
  ~BatchReceiver();

  // Without waiting, and none once the socket is empty. They are valid until the next call. One
  // that is too large comes with no bytes.
  std::span<const Datagram> read();
  // Datagrams that were too large.
  [[nodiscard]] std::uint64_t failures() const { return failures_; }

 private:
  struct Buffers;

  void prepare(std::size_t index);

  const UdpSocket& socket_;
  std::unique_ptr<Buffers> buffers_;
  std::uint64_t failures_ = 0;
};

}  // namespace patina
