#include "common/net/native_socket.hpp"

#include <cerrno>

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

namespace patina {

std::error_code socket_error() { return {errno, std::generic_category()}; }
void set_socket_error(std::error_code error) { errno = error.value(); }
bool would_block(std::error_code error) { return error.value() == EWOULDBLOCK; }

void wait_until_readable(int socket, Time limit) {
  constexpr std::chrono::seconds second{1};
  pollfd readable{socket, POLLIN, 0};
  const timespec timeout{.tv_sec = limit / second, .tv_nsec = (limit % second).count()};
  ppoll(&readable, 1, &timeout, nullptr);
}

void keep_from_child_processes(int socket) { fcntl(socket, F_SETFD, FD_CLOEXEC); }

bool duplicate_socket(int source, int target) { return dup3(source, target, O_CLOEXEC) >= 0; }

std::vector<std::uint32_t> broadcast_hosts() {
  std::vector<std::uint32_t> hosts;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return hosts;
  for (const ifaddrs* link = first; link != nullptr; link = link->ifa_next) {
    constexpr unsigned wanted = IFF_UP | IFF_BROADCAST;
    if ((link->ifa_flags & wanted) != wanted || link->ifa_addr == nullptr ||
        link->ifa_addr->sa_family != AF_INET)
      continue;
    const auto host_of = [](const sockaddr* address) {
      return reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr;
    };
    hosts.push_back(host_of(link->ifa_addr) | ~host_of(link->ifa_netmask));
  }
  freeifaddrs(first);
  return hosts;
}

}  // namespace patina
