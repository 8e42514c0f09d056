#include "proto/wire/query.hpp"

#include <cstring>

#include "common/text.hpp"
#include "query.pb.h"

namespace patina {
namespace {

// No datagram of ENet's starts so.
constexpr std::string_view query_mark = "\xFF\xFFPatina?";
constexpr std::string_view answer_mark = "\xFF\xFFPatina!";

std::string as_name(std::string_view text) {
  return std::string(truncated(printable(text), ServerInfo::max_name_bytes));
}

}  // namespace

std::string encode_query(std::uint64_t token) {
  std::string datagram(query_mark);
  datagram.resize(query_bytes);
  std::memcpy(&datagram[query_mark.size()], &token, sizeof token);
  return datagram;
}

std::optional<std::uint64_t> decode_query(std::string_view datagram) {
  if (datagram.size() < query_bytes || !datagram.starts_with(query_mark)) return std::nullopt;
  std::uint64_t token = 0;
  std::memcpy(&token, &datagram[query_mark.size()], sizeof token);
  return token;
}

std::string encode(const ServerInfo& info) {
  pb::ServerInfo message;
  message.set_token(info.token);
  message.set_instance(info.instance);
  message.set_protocol_version(info.protocol_version);
  message.set_title(as_name(info.title));
  message.set_map(as_name(info.map));
  message.set_players(info.players);
  message.set_max_players(info.max_players);
  message.set_needs_password(info.needs_password);
  return std::string(answer_mark) + message.SerializeAsString();
}

std::optional<ServerInfo> decode_server_info(std::string_view datagram) {
  pb::ServerInfo message;
  if (!datagram.starts_with(answer_mark) ||
      !message.ParseFromString(std::string(datagram.substr(answer_mark.size()))))
    return std::nullopt;
  return ServerInfo{message.token(),          message.instance(),      message.protocol_version(),
                    as_name(message.title()), as_name(message.map()),  message.players(),
                    message.max_players(),    message.needs_password()};
}

}  // namespace patina
