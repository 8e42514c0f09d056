// As much of HTTP as the server needs, at both ends. Boost.Beast parses and formats it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "common/net/address.hpp"
#include "server/ops/request_server.hpp"

namespace patina {

inline constexpr std::size_t max_http_request_bytes = 8192;

struct HttpRequest {
  std::string method = "GET";
  std::string path{};
  std::string json{};  // The body, if it has one.
};

struct HttpReply {
  int status = 200;
  std::string body{};
  std::string type = "text/plain; charset=utf-8";
};

using HttpPages = std::function<HttpReply(const std::string& path)>;

// For a request server that answers GET and HEAD with `page`.
RequestServer::Rules http_rules(HttpPages page);

// Connecting, sending and each read may take `limit`. The error is why no reply came.
Result<HttpReply> send_http(Address server, const HttpRequest& request, Time limit);

}  // namespace patina
