// How many connections each host may hold, so that none can leave the others without an answer.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "common/net/reserved_slots.hpp"

namespace patina {

class ConnectionLimits {
 public:
  // A `max_per_host` of 0 sets no limit.
  ConnectionLimits(std::size_t places, std::size_t max_per_host)
      : free_(places), max_per_host_(max_per_host) {}

  // A proxy stands for many hosts.
  [[nodiscard]] bool take(const std::string& host, bool is_proxy = false) {
    const auto found = held_.find(host);
    const std::size_t own = found != held_.end() && !is_proxy ? found->second : 0;
    if (free_ == 0 || (free_ <= reserved_slots && own >= reserved_slots_per_address) ||
        (max_per_host_ > 0 && own >= max_per_host_))
      return false;
    --free_;
    ++held_[host];
    return true;
  }

  void give_back(const std::string& host) {
    ++free_;
    if (--held_.at(host) == 0) held_.erase(host);
  }

 private:
  std::size_t free_;
  std::size_t max_per_host_;
  std::map<std::string, std::size_t> held_;
};

}  // namespace patina
