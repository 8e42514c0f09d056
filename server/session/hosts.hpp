// The machines that connections come from, by which limits are shared out.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/peer_address.hpp"

namespace patina {

// A table of limits remembers this many.
inline constexpr std::size_t max_tracked_hosts = 16'384;

// False for loopback and private networks, where one address may be a proxy or a thousand bots.
bool is_public(std::string_view host);

// How many of the places for players each host holds.
class PlayersByHost {
 public:
  void add(const std::string& host) { ++counts_[host]; }
  void remove(const std::string& host);

  // On a full server: the host that holds so many places that it must give one to `newcomer`.
  [[nodiscard]] std::optional<std::string> over_its_share(const std::string& newcomer,
                                                          std::size_t max_players) const;

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace patina
