#include "server/session/hosts.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <arpa/inet.h>

namespace patina {

bool is_public(std::string_view host) {
  // Only a proxy tells of IPv6.
  if (host.starts_with('[')) return true;
  std::array<std::uint8_t, 4> octets{};
  // A transport without IP addresses is in this process.
  if (inet_pton(AF_INET, std::string(host).c_str(), octets.data()) != 1) return false;
  const int first = octets[0];
  const int second = octets[1];
  // With link-local addresses, and the shared range that clusters and VPNs use.
  const bool is_private = first == 127 || first == 10 || (first == 172 && second / 16 == 1) ||
                          (first == 192 && second == 168) || (first == 169 && second == 254) ||
                          (first == 100 && second / 64 == 1);
  return !is_private;
}

void PlayersByHost::remove(const std::string& host) {
  if (--counts_.at(host) == 0) counts_.erase(host);
}

std::optional<std::string> PlayersByHost::over_its_share(const std::string& newcomer,
                                                         std::size_t max_players) const {
  if (counts_.empty()) return std::nullopt;
  const std::size_t share =
      std::min(max_players / 2, std::max<std::size_t>(max_players / 10, std::size_t{16}));
  const auto& [host, most] =
      *std::ranges::max_element(counts_, {}, [](const auto& entry) { return entry.second; });
  const auto own = counts_.find(newcomer);
  // The two must not merely trade places, or they would take turns to throw each other out.
  const std::size_t own_after = (own != counts_.end() ? own->second : 0) + 1;
  return most > std::max(share, own_after) ? std::optional(host) : std::nullopt;
}

}  // namespace patina
