// Nearly every datagram that a server gets is one state message and nothing else, which needs none
// of ENet's work. The kernel steers those to a second socket on the same port, from which they are
// read many at a time. ENet itself reads one for each system call.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <enet/enet.h>

#include "common/descriptor.hpp"

namespace patina {

class ExpressLane {
 public:
  // As the datagram claims, but for its address.
  struct Message {
    ENetAddress from{};
    std::size_t slot = 0;
    std::uint8_t session = 0;
    std::string_view bytes{};
  };

  static constexpr std::size_t messages_per_read = 64;

  // Beside a socket that is bound. Null if the kernel refuses: ENet then reads everything.
  static std::unique_ptr<ExpressLane> open(ENetSocket beside, int buffer_bytes);
  ExpressLane(const ExpressLane&) = delete;
  ExpressLane& operator=(const ExpressLane&) = delete;
  ~ExpressLane();

  [[nodiscard]] ENetSocket socket() const { return socket_.number(); }
  // Without waiting. They are valid until the next call.
  std::span<const Message> read();
  // What a datagram has besides its message.
  static constexpr std::size_t header_bytes = 2 + sizeof(ENetProtocolSendUnreliable);

 private:
  struct Room;

  explicit ExpressLane(Descriptor socket);

  Descriptor socket_;
  std::unique_ptr<Room> room_;
};

}  // namespace patina
