// The stream sockets that operators use. An error is the cause alone, for the caller to place.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/net/address.hpp"
#include "common/os/descriptor.hpp"
#include "common/tick.hpp"

namespace patina {

struct TcpPort {
  Descriptor socket;
  Address address;  // With the port that was picked, if 0 was asked for.
};

Result<TcpPort> listen_on_tcp(Address address);

// Only the owner may connect. It takes the place of an earlier socket, and of no other file.
// The path may have any length.
Result<Descriptor> listen_on_path(const std::filesystem::path& path);
// Sends the request, and gives all that comes back. Each step may take `limit`.
Result<std::string> exchange_on_path(const std::filesystem::path& path, std::string_view request,
                                     Time limit);
Result<std::string> exchange_on_tcp(Address server, std::string_view request, Time limit,
                                    std::size_t max_answer_bytes);

}  // namespace patina
