// The faults found in content. Reading goes on after one, so that a modder sees them all at once.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/node.hpp"

namespace patina {

class Problems {
 public:
  static constexpr std::size_t max_shown = 100;

  void add(std::string line);
  // `path` names the key, as in item.magnum.gun.cooldown.
  void add(const Origin& origin, std::string_view path, std::string_view what,
           std::string_view aside = "");

  // For what loads all the same.
  void warn(const Origin& origin, std::string_view path, std::string_view what);
  // At most `max_shown`.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  // The error has one line for each problem.
  [[nodiscard]] Result<> verdict() const;

 private:
  std::vector<std::string> lines_;
  std::vector<std::string> warnings_;
  std::set<std::string> seen_;
};

}  // namespace patina
