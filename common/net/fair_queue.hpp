// Holds the datagrams that a full send buffer refused, and sends them in round-robin order. A tick
// sends to its clients in a fixed order, so without this the last ones would bear all the loss.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "common/net/udp_socket.hpp"
#include "common/transport.hpp"

namespace patina {

// As UdpSocket::send.
using SendDatagrams = std::function<SendResult(std::span<const Datagram>)>;

// The datagrams that share a queue. ENet's own count as control.
struct Flow {
  std::uint16_t peer_index = 0;
  Channel channel{};

  auto operator<=>(const Flow&) const = default;
};

class FairQueue {
 public:
  // For each flow. Beyond these, the oldest state is dropped, as it is stale, and the newest
  // control, as it is of no use without the rest.
  static constexpr std::size_t max_state_datagrams = 4;
  static constexpr std::size_t max_control_datagrams = 16;

  [[nodiscard]] bool empty() const { return queues_.empty(); }
  [[nodiscard]] bool holds(Flow flow) const { return queues_.contains(flow); }

  // Both give the number of datagrams that they dropped.
  std::size_t push(Flow flow, const Datagram& datagram);
  // Sends one datagram of each flow in turn, for as long as there is room.
  std::size_t drain(const SendDatagrams& send);

 private:
  struct Waiting {
    UdpPath path;
    std::string bytes;
  };

  std::map<Flow, std::deque<Waiting>> queues_;  // None is empty.
  std::deque<Flow> turns_;                      // The same flows, the longest unserved first.
};

}  // namespace patina
