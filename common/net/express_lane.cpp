#include "common/net/express_lane.hpp"

#include <array>

#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "common/ids.hpp"
#include "common/transport.hpp"

namespace patina {
namespace {

// A longer message may be too long for its connection, which is for ENet's path to judge.
constexpr std::size_t max_datagram_bytes = ExpressLane::header_bytes + min_payload_bytes;

bool set_option(ENetSocket socket, int name, const auto& value) {
  return setsockopt(socket, SOL_SOCKET, name, &value, sizeof value) == 0;
}

// The program gives the number of the socket, in the order in which they were bound.
bool steer_lone_messages_to(ENetSocket second) {
  constexpr unsigned command =
      unsigned{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE} << 8U | raw(Channel::state);
  std::array<sock_filter, 14> steps{{
      {BPF_LD | BPF_W | BPF_LEN, 0, 0, 0},
      {BPF_JMP | BPF_JGT | BPF_K, 11, 0, max_datagram_bytes},
      {BPF_JMP | BPF_JGT | BPF_K, 0, 10, ExpressLane::header_bytes},
      {BPF_MISC | BPF_TAX, 0, 0, 0},
      // No flags in the header.
      {BPF_LD | BPF_H | BPF_ABS, 0, 0, 0},
      {BPF_JMP | BPF_JSET | BPF_K, 7, 0, ENET_PROTOCOL_HEADER_FLAG_MASK},
      {BPF_LD | BPF_H | BPF_ABS, 0, 0, 2},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 5, command},
      // The command's message ends where the datagram does.
      {BPF_LD | BPF_H | BPF_ABS, 0, 0, ExpressLane::header_bytes - 2},
      {BPF_ALU | BPF_ADD, 0, 0, ExpressLane::header_bytes},
      {BPF_JMP | BPF_JEQ | BPF_X, 0, 2, 0},
      {BPF_LD | BPF_IMM, 0, 0, 1},
      {BPF_RET | BPF_A, 0, 0, 0},
      {BPF_RET, 0, 0, 0},
  }};
  return set_option(second, SO_ATTACH_REUSEPORT_CBPF, sock_fprog{steps.size(), steps.data()});
}

}  // namespace

struct ExpressLane::Room {
  std::array<std::array<char, max_datagram_bytes>, messages_per_read> datagrams{};
  std::array<sockaddr_in, messages_per_read> senders{};
  std::array<iovec, messages_per_read> buffers{};
  std::array<mmsghdr, messages_per_read> headers{};
  std::array<Message, messages_per_read> messages{};
};

ExpressLane::ExpressLane(Descriptor socket)
    : socket_(std::move(socket)), room_(std::make_unique<Room>()) {
  for (std::size_t at = 0; at < messages_per_read; ++at) {
    room_->buffers[at] = {room_->datagrams[at].data(), max_datagram_bytes};
    room_->headers[at].msg_hdr = {
        &room_->senders[at], sizeof(sockaddr_in), &room_->buffers[at], 1, nullptr, 0, 0};
  }
}

ExpressLane::~ExpressLane() = default;

// The first socket was bound without sharing, so another server still finds the port in use.
std::unique_ptr<ExpressLane> ExpressLane::open(ENetSocket beside, int buffer_bytes) {
  Descriptor second(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  const ENetSocket socket = second.number();
  ENetAddress address{};
  const bool works = second && enet_socket_get_address(beside, &address) == 0 &&
                     set_option(socket, SO_RCVBUF, buffer_bytes) &&
                     set_option(beside, SO_REUSEPORT, 1) && set_option(socket, SO_REUSEPORT, 1) &&
                     enet_socket_bind(socket, &address) == 0 && steer_lone_messages_to(socket);
  return std::unique_ptr<ExpressLane>(works ? new ExpressLane(std::move(second)) : nullptr);
}

std::span<const ExpressLane::Message> ExpressLane::read() {
  const int received = recvmmsg(socket(), room_->headers.data(), messages_per_read, 0, nullptr);
  std::size_t count = 0;
  for (std::size_t at = 0; static_cast<int>(at) < received; ++at) {
    const std::string_view datagram(room_->datagrams[at].data(), room_->headers[at].msg_len);
    // Before the program was attached, anything may have come here.
    if (datagram.size() <= header_bytes) continue;
    const unsigned header = unsigned{static_cast<std::uint8_t>(datagram[0])} << 8U |
                            static_cast<std::uint8_t>(datagram[1]);
    const sockaddr_in& sender = room_->senders[at];
    room_->messages[count++] = {
        {sender.sin_addr.s_addr, ntohs(sender.sin_port)},
        header & ENET_PROTOCOL_MAXIMUM_PEER_ID,
        static_cast<std::uint8_t>(header >> ENET_PROTOCOL_HEADER_SESSION_SHIFT),
        datagram.substr(header_bytes)};
  }
  return std::span(room_->messages).first(count);
}

}  // namespace patina
