#include "common/net/native_socket.hpp"

#include <array>
#include <span>

namespace patina {

std::error_code socket_error() { return {WSAGetLastError(), std::system_category()}; }
void set_socket_error(std::error_code error) { WSASetLastError(error.value()); }
bool would_block(std::error_code error) { return error.value() == WSAEWOULDBLOCK; }

void wait_until_readable(int socket, Time limit) {
  WSAPOLLFD readable{static_cast<SOCKET>(socket), POLLRDNORM, 0};
  WSAPoll(&readable, 1,
          static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(limit).count()));
}

// Here the client starts none.
void keep_from_child_processes(int /*socket*/) {}

bool duplicate_socket(int /*source*/, int /*target*/) {
  WSASetLastError(WSAEOPNOTSUPP);
  return false;
}

std::vector<std::uint32_t> broadcast_hosts() {
  std::array<INTERFACE_INFO, 64> links{};
  DWORD bytes = 0;
  const SOCKET asked = socket(AF_INET, SOCK_DGRAM, 0);
  WSAIoctl(asked, SIO_GET_INTERFACE_LIST, nullptr, 0, links.data(), sizeof links, &bytes, nullptr,
           nullptr);
  closesocket(asked);
  std::vector<std::uint32_t> hosts;
  for (const INTERFACE_INFO& link : std::span(links).first(bytes / sizeof(INTERFACE_INFO))) {
    if ((link.iiFlags & (IFF_UP | IFF_BROADCAST | IFF_LOOPBACK)) != (IFF_UP | IFF_BROADCAST))
      continue;
    hosts.push_back(link.iiAddress.AddressIn.sin_addr.s_addr |
                    ~link.iiNetmask.AddressIn.sin_addr.s_addr);
  }
  return hosts;
}

}  // namespace patina
