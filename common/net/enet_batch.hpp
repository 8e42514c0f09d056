// Sends a tick's unreliable messages to all peers in a few system calls. Each goes as the datagram
// that ENet would make of one unsequenced packet, without ENet's two allocations, its system call
// and its walk over all the peers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <enet/enet.h>
#include <netinet/in.h>

namespace patina {

class DatagramBatch {
 public:
  static constexpr std::size_t max_datagrams = 4096;

  // For a connected peer, and a message that fits one datagram.
  void add(ENetPeer& peer, std::uint8_t channel, std::string_view message);
  [[nodiscard]] bool full() const { return datagrams_.size() >= max_datagrams; }
  // Gives the number that could not be sent. A failure costs that datagram alone.
  std::size_t send(ENetSocket socket);

 private:
  struct Datagram {
    sockaddr_in address{};
    std::size_t size = 0;
  };

  std::vector<Datagram> datagrams_;
  std::string bytes_;  // Of all of them, end to end.
};

}  // namespace patina
