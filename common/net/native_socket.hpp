// Berkeley sockets, and what differs between systems. Each platform has its own definitions, and
// those for Linux are beside this.
#pragma once

#include <cstdint>
#include <system_error>
#include <vector>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#endif

#include "common/tick.hpp"

namespace patina {

// Of the calling thread's last call on a socket.
std::error_code socket_error();
void set_socket_error(std::error_code error);
[[nodiscard]] bool would_block(std::error_code error);

void wait_until_readable(int socket, Time limit);
void keep_from_child_processes(int socket);
// Makes `target` stand for the same socket as `source`.
[[nodiscard]] bool duplicate_socket(int source, int target);

// One for each of this machine's networks, in network byte order.
std::vector<std::uint32_t> broadcast_hosts();

}  // namespace patina
