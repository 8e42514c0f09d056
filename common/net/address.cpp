#include "common/net/address.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/net/native_socket.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

Result<> refuse_ipv6(std::string_view text) {
  if (!text.starts_with('[') && std::ranges::count(text, ':') < 2) return {};
  return fail("'{}': IPv6 is not supported; give an IPv4 address or a host name", printable(text));
}

Result<std::uint16_t> parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
  if (error == std::errc{} && end == text.end() && port != 0) return port;
  return fail("bad port '{}': it must be a number from 1 to 65535", printable(text));
}

}  // namespace

std::string to_string(Address address) {
  std::array<char, INET_ADDRSTRLEN> host{};
  inet_ntop(AF_INET, &address.host, host.data(), host.size());
  return fmt::format("{}:{}", host.data(), address.port);
}

Result<Address> resolve(std::string_view host, std::uint16_t port) {
  if (host.empty()) return fail("the address has no host");
  PATINA_TRY(refuse_ipv6(host));
  if (host.find(':') != std::string_view::npos) {
    return fail("'{}' must be a host alone, without a port", printable(host));
  }
  addrinfo wanted{};
  wanted.ai_family = AF_INET;
  wanted.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(std::string(host).c_str(), nullptr, &wanted, &found)) {
    return fail("unknown host '{}': {}", printable(host), gai_strerror(error));
  }
  const Address address{reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_addr.s_addr,
                        port};
  freeaddrinfo(found);
  return address;
}

Result<Address> resolve_server(std::string_view host_and_port) {
  PATINA_TRY(refuse_ipv6(host_and_port));
  const std::size_t colon = host_and_port.find(':');
  const Result<std::uint16_t> port =
      colon == std::string_view::npos ? default_port : parse_port(host_and_port.substr(colon + 1));
  PATINA_TRY(port);
  auto address = resolve(host_and_port.substr(0, colon), *port);
  // People copy 0.0.0.0 from the server's log, but the answers would come from the loopback
  // address.
  if (address && address->host == htonl(INADDR_ANY)) address->host = htonl(INADDR_LOOPBACK);
  return address;
}

}  // namespace patina
