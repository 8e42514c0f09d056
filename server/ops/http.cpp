#include "server/ops/http.hpp"

#include <sstream>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "server/ops/sockets.hpp"

namespace patina {
namespace {

namespace http = boost::beast::http;

constexpr const char* end_of_head = "\r\n\r\n";
constexpr unsigned version_1_1 = 11;
constexpr std::size_t max_reply_bytes = std::size_t{1024} * 1024;

template <class Message>
std::string text_of(const Message& message) {
  std::ostringstream text;
  text << message;
  return std::move(text).str();
}

std::string encode(HttpReply reply, bool with_body = true) {
  http::response<http::string_body> response;
  response.result(static_cast<unsigned>(reply.status));
  if (response.result() == http::status::method_not_allowed)
    response.set(http::field::allow, "GET, HEAD");
  response.set(http::field::content_type, reply.type);
  response.keep_alive(false);
  response.body() = std::move(reply.body);
  response.prepare_payload();
  return with_body ? text_of(response) : text_of(response.base());
}

std::string respond(const HttpPages& page, const std::string& head) {
  if (head.size() > max_http_request_bytes) return encode({431, "the request is too long\n"});
  const std::string text = head + end_of_head;
  http::request_parser<http::empty_body> parser;
  parser.header_limit(static_cast<std::uint32_t>(text.size()));
  boost::beast::error_code error;
  parser.put(boost::asio::buffer(text), error);
  if (error) return encode({400, "this is not an HTTP request\n"});

  const http::verb method = parser.get().method();
  if (method != http::verb::get && method != http::verb::head)
    return encode({405, "only GET and HEAD are served\n"});
  const std::string target(parser.get().target());
  return encode(page(target.substr(0, target.find('?'))), method == http::verb::get);
}

Result<HttpReply> decode_reply(const std::string& text) {
  http::response_parser<http::string_body> parser;
  parser.eager(true);
  boost::beast::error_code error;
  parser.put(boost::asio::buffer(text), error);
  if (!error && !parser.is_done()) parser.put_eof(error);
  if (error) return fail("the answer is cut off, or is not HTTP");
  const auto& response = parser.get();
  return HttpReply{static_cast<int>(response.result_int()), response.body(),
                   std::string(response[http::field::content_type])};
}

}  // namespace

RequestServer::Rules http_rules(HttpPages page) {
  return {end_of_head, max_http_request_bytes, std::bind_front(respond, std::move(page))};
}

Result<HttpReply> send_http(Address server, const HttpRequest& request, Time limit) {
  http::request<http::string_body> sent(http::string_to_verb(request.method), request.path,
                                        version_1_1, request.json);
  sent.set(http::field::host, to_string(server));
  if (!request.json.empty()) sent.set(http::field::content_type, "application/json");
  sent.keep_alive(false);
  sent.prepare_payload();
  return exchange_on_tcp(server, text_of(sent), limit, max_reply_bytes).and_then(decode_reply);
}

}  // namespace patina
