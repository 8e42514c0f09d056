#include "common/net/batch_receiver.hpp"

#include <array>
#include <cerrno>
#include <cstring>

#include "common/memory/prefetch.hpp"

namespace patina {
namespace {

// A read may fail with the ICMP error of a datagram that was sent.
constexpr int max_read_attempts = 4;

// The socket asks for no other ancillary data.
std::uint32_t local_host_in(const msghdr& header, const PacketInfo& room) {
  if (header.msg_controllen < CMSG_LEN(sizeof(in_pktinfo))) return 0;
  in_pktinfo info{};
  std::memcpy(&info, &room.bytes[CMSG_LEN(0)], sizeof info);
  return info.ipi_spec_dst.s_addr;
}

}  // namespace

struct BatchReceiver::Buffers {
  template <class Element>
  using Each = std::array<Element, datagrams_per_read>;

  // Exactly a page apart, their first bytes would all compete for one set of the cache.
  Each<std::array<char, max_datagram_bytes + cache_line_bytes>> bytes{};
  Each<sockaddr_in> senders{};
  Each<PacketInfo> infos{};
  Each<iovec> vectors{};
  Each<mmsghdr> headers{};
  Each<Datagram> datagrams{};
};

BatchReceiver::BatchReceiver(const UdpSocket& socket)
    : socket_(socket), buffers_(std::make_unique<Buffers>()) {
  for (std::size_t index = 0; index < datagrams_per_read; ++index) prepare(index);
}

BatchReceiver::~BatchReceiver() = default;

void BatchReceiver::prepare(std::size_t index) {
  auto& [bytes, senders, infos, vectors, headers, datagrams] = *buffers_;
  vectors[index] = {bytes[index].data(), max_datagram_bytes};
  headers[index].msg_hdr = {&senders[index],
                            sizeof(sockaddr_in),
                            &vectors[index],
                            1,
                            &infos[index],
                            sizeof(PacketInfo),
                            0};
}

std::span<const Datagram> BatchReceiver::read() {
  auto& [bytes, senders, infos, vectors, headers, datagrams] = *buffers_;
  int received = -1;
  for (int attempt = 1;; ++attempt) {
    received = recvmmsg(socket_.number(), headers.data(), datagrams_per_read, 0, nullptr);
    if (received >= 0) break;
    if (errno == EWOULDBLOCK || attempt == max_read_attempts) return {};
    socket_.discard_errors();
  }

  const auto count = static_cast<std::size_t>(received);
  for (std::size_t at = 0; at < count; ++at) {
    const bool too_large = (headers[at].msg_hdr.msg_flags & MSG_TRUNC) != 0;
    if (too_large) ++failures_;
    datagrams[at] = {{{senders[at].sin_addr.s_addr, ntohs(senders[at].sin_port)},
                      local_host_in(headers[at].msg_hdr, infos[at])},
                     {bytes[at].data(), too_large ? 0 : headers[at].msg_len}};
    prepare(at);
  }
  return std::span(datagrams).first(count);
}

}  // namespace patina
