// What the web server reads from an HTTP request, and what it answers. For use inside this folder
// only.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/span_body.hpp>

#include "server/web/site.hpp"

namespace patina {

using WebRequest = boost::beast::http::request<boost::beast::http::empty_body>;
// It does not own its body.
using WebResponse = boost::beast::http::response<boost::beast::http::span_body<const char>>;

inline std::string_view view_of(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

// The address that the proxy has added. One household has a whole /64 of IPv6.
std::optional<std::string> forwarded_host(const WebRequest& request);
// Keeps other sites' pages out, unless one points its own name at this server.
bool is_from_own_page(const WebRequest& request, const std::vector<std::string>& trusted_pages);

WebResponse text_response(boost::beast::http::status status, std::string_view text);
WebResponse file_response(const Site& site, const WebRequest& request);

}  // namespace patina
