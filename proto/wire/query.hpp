// Asks a server what it is, in one datagram each way and without a connection.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace patina {

// A query is padded to this, and no answer is larger, so a server cannot amplify a flood.
inline constexpr std::size_t query_bytes = 256;

struct ServerInfo {
  // Longer ones are cut.
  static constexpr std::size_t max_name_bytes = 80;

  std::uint64_t token = 0;
  std::uint64_t instance = 0;
  std::uint32_t protocol_version = 0;
  std::string title{};
  std::string map{};
  std::uint32_t players = 0;
  std::uint32_t max_players = 0;
  bool needs_password = false;

  bool operator==(const ServerInfo&) const = default;
};

std::string encode_query(std::uint64_t token);
// Gives the token.
std::optional<std::uint64_t> decode_query(std::string_view datagram);

std::string encode(const ServerInfo& info);
std::optional<ServerInfo> decode_server_info(std::string_view datagram);

}  // namespace patina
