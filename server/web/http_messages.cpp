#include "server/web/http_messages.hpp"

#include <algorithm>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <boost/beast/http/rfc7230.hpp>

#include "common/text.hpp"

namespace patina {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;

}  // namespace

std::optional<std::string> forwarded_host(const WebRequest& request) {
  const auto [first, end] = request.equal_range("X-Forwarded-For");
  if (first == end) return std::nullopt;
  const std::string_view list = view_of(std::prev(end)->value());
  boost::system::error_code error;
  const auto address =
      asio::ip::make_address(std::string(trimmed(list.substr(list.rfind(',') + 1))), error);
  if (error) return std::nullopt;
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  return fmt::format("[{}]", asio::ip::network_v6(address.to_v6(), 64).network().to_string());
}

bool is_from_own_page(const WebRequest& request, const std::vector<std::string>& trusted_pages) {
  const std::string origin = lower_case(view_of(request[http::field::origin]));
  const auto is_of_origin = [&](const std::string& url) {
    return (lower_case(url) + '/').starts_with(origin + '/');
  };
  return origin.empty() || std::ranges::any_of(trusted_pages, is_of_origin) ||
         origin.ends_with("://" + lower_case(view_of(request[http::field::host])));
}

WebResponse text_response(http::status status, std::string_view text) {
  WebResponse response(status, 11);
  response.set(http::field::content_type, "text/plain; charset=utf-8");
  response.body() = {text.data(), text.size()};
  return response;
}

WebResponse file_response(const Site& site, const WebRequest& request) {
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    WebResponse refusal = text_response(http::status::method_not_allowed, "only GET and HEAD\n");
    refusal.set(http::field::allow, "GET, HEAD");
    return refusal;
  }
  const Site::File* file = site.find(view_of(request.target()));
  if (file == nullptr) return text_response(http::status::not_found, "there is no such file\n");
  const bool is_known = view_of(request[http::field::if_none_match]) == file->version;
  WebResponse response(is_known ? http::status::not_modified : http::status::ok, 11);
  response.set(http::field::etag, file->version);
  response.set(http::field::cache_control, "no-cache");
  response.set(http::field::vary, "Accept-Encoding");
  if (is_known) return response;
  const bool is_packed = !file->gzipped.empty() &&
                         http::ext_list(request[http::field::accept_encoding]).exists("gzip");
  if (is_packed) response.set(http::field::content_encoding, "gzip");
  response.set(http::field::content_type, file->type);
  response.set("Patina-Size", std::to_string(file->bytes.size()));
  response.set("X-Content-Type-Options", "nosniff");
  const std::string& bytes = is_packed ? file->gzipped : file->bytes;
  response.body() = {bytes.data(), bytes.size()};
  return response;
}

}  // namespace patina
