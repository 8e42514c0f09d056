#include "server/content/directory.hpp"

#include <fmt/ranges.h>

#include "common/text.hpp"

namespace patina {

void Directory::add(const std::string& name) {
  numbers_.emplace(name, numbers_.size());
  names_by_id_[name.substr(name.find(':') + 1)].push_back(name);
}

Result<std::size_t> Directory::find(std::string_view name, std::string_view home_pack) const {
  const std::string sought = lower_case(name);
  const bool bare = sought.find(':') == std::string::npos;
  const auto exact = numbers_.find(bare ? fmt::format("{}:{}", home_pack, sought) : sought);
  if (exact != numbers_.end()) return exact->second;

  if (const auto names = names_by_id_.find(sought); names != names_by_id_.end()) {
    if (names->second.size() == 1) return numbers_.find(names->second.front())->second;
    return fail("{} '{}' may be {}", noun_, name, fmt::join(names->second, " or "));
  }
  std::vector<std::string> known;
  for (const auto& [id, names] : names_by_id_) {
    if (bare) known.push_back(id);
    if (!bare) known.insert(known.end(), names.begin(), names.end());
  }
  return fail("unknown {} '{}'{}", noun_, name, did_you_mean(name, known));
}

Result<> check_id(std::string_view id) {
  const std::size_t odd =
      lower_case(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-");
  if (id.empty() || id.size() > max_name_bytes || odd != std::string::npos) {
    return fail("'{}' must be 1 to {} letters (a to z), digits, '_' or '-'", id, max_name_bytes);
  }
  return {};
}

}  // namespace patina
