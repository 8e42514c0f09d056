#include "common/net/udp_socket.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

#include "common/assert.hpp"

namespace patina {
namespace {

// A send may fail with the ICMP error of an earlier one, to some other client.
constexpr int max_send_attempts = 3;
constexpr int max_errors_per_discard = 1024;

std::string why_not_bound(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use; stop the program that has it, or choose another";
    case EADDRNOTAVAIL:
      return "that address is not on this machine";
    case EACCES:
      return "no permission; ports below 1024 are for privileged programs";
    default:
      return std::generic_category().message(error);
  }
}

sockaddr_in to_sockaddr(Address address) {
  return {AF_INET, htons(address.port), {address.host}, {}};
}

void set_source(msghdr& header, PacketInfo& room, std::uint32_t host) {
  room = {};
  header.msg_control = room.bytes.data();
  header.msg_controllen = room.bytes.size();
  auto* control = reinterpret_cast<cmsghdr*>(room.bytes.data());
  control->cmsg_level = IPPROTO_IP;
  control->cmsg_type = IP_PKTINFO;
  control->cmsg_len = CMSG_LEN(sizeof(in_pktinfo));
  in_pktinfo info{};
  info.ipi_spec_dst.s_addr = host;
  std::memcpy(&room.bytes[CMSG_LEN(0)], &info, sizeof info);
}

}  // namespace

Result<UdpSocket> UdpSocket::bind(Address address, std::size_t buffer_bytes) {
  Descriptor socket(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (!socket) return fail("{}", std::generic_category().message(errno));
  const auto set = [&](int level, int name, int value) {
    return setsockopt(socket.number(), level, name, &value, sizeof value) == 0;
  };
  set(SOL_SOCKET, SO_RCVBUF, static_cast<int>(buffer_bytes));
  set(SOL_SOCKET, SO_SNDBUF, static_cast<int>(buffer_bytes));
  // Without this, Linux reports success for a datagram that the interface's queue had no room for.
  set(IPPROTO_IP, IP_RECVERR, 1);
  const sockaddr_in wanted = to_sockaddr(address);
  if ((address.host == htonl(INADDR_ANY) && !set(IPPROTO_IP, IP_PKTINFO, 1)) ||
      ::bind(socket.number(), reinterpret_cast<const sockaddr*>(&wanted), sizeof wanted) != 0) {
    return fail("{}", why_not_bound(errno));
  }
  return UdpSocket(std::move(socket));
}

SendResult UdpSocket::send(std::span<const Datagram> datagrams) const {
  PATINA_ASSERT(datagrams.size() <= max_per_send);
  std::array<mmsghdr, max_per_send> headers;
  std::array<sockaddr_in, max_per_send> addresses;
  std::array<iovec, max_per_send> buffers;
  std::array<PacketInfo, max_per_send> sources;
  for (std::size_t at = 0; at < datagrams.size(); ++at) {
    const auto& [path, bytes] = datagrams[at];
    addresses[at] = to_sockaddr(path.remote);
    buffers[at] = {const_cast<char*>(bytes.data()), bytes.size()};
    headers[at] = {{&addresses[at], sizeof(sockaddr_in), &buffers[at], 1, nullptr, 0, 0}, 0};
    if (path.local_host != 0) set_source(headers[at].msg_hdr, sources[at], path.local_host);
  }

  std::size_t sent = 0;
  for (int attempts = 0; sent < datagrams.size() && attempts < max_send_attempts;) {
    const int count = sendmmsg(number(), &headers[sent],
                               static_cast<unsigned>(datagrams.size() - sent), MSG_NOSIGNAL);
    if (count < 0 && (errno == EWOULDBLOCK || errno == ENOBUFS)) return {sent, true};
    if (count > 0) sent += static_cast<std::size_t>(count);
    attempts = count > 0 ? 0 : attempts + 1;
    if (sent < datagrams.size()) discard_errors();
  }
  return {sent, false};
}

void UdpSocket::discard_errors() const {
  for (int count = 0; count < max_errors_per_discard; ++count) {
    msghdr nothing{};
    if (recvmsg(number(), &nothing, MSG_ERRQUEUE) < 0) return;
  }
}

}  // namespace patina
