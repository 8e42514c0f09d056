#include "server/ecs/keys.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "common/assert.hpp"
#include "common/text.hpp"

namespace patina {

void KeyTable::declare(Key key, KeyInfo info) {
  std::string fault;
  if (key == Key::none || raw(key) >= first_named_by_content) {
    fault = fmt::format("the field '{}' has the key {}: give one from 256 to {}", info.name,
                        raw(key), first_named_by_content - 1);
  } else if (keys_.contains(key)) {
    fault = fmt::format("the key {} is taken by both '{}' and '{}'", raw(key), keys_.at(key).name,
                        info.name);
  } else if (by_name_.contains(info.name)) {
    fault = fmt::format("the name '{}' is taken by both the keys {} and {}", info.name,
                        raw(by_name_.at(info.name)), raw(key));
  }
  if (!fault.empty()) faults_ += (faults_.empty() ? "" : "\n") + fault;
  // The rest of the set-up may look it up.
  insert(key, std::move(info));
}

Result<> KeyTable::verdict() const {
  if (faults_.empty()) return {};
  return tl::unexpected(faults_);
}

void KeyTable::insert(Key key, KeyInfo info) {
  by_name_.emplace(info.name, key);
  keys_.emplace(key, std::move(info));
}

Result<Key> KeyTable::allocate(KeyInfo info) {
  if (by_name_.contains(info.name)) return fail("'{}' is already defined", info.name);
  const int last = keys_.empty() ? 0 : raw(keys_.rbegin()->first);
  if (last == std::numeric_limits<std::uint16_t>::max()) {
    return fail("all {} Bundle keys are in use", last);
  }
  const auto key = static_cast<Key>(std::max<int>(last + 1, first_named_by_content));
  insert(key, std::move(info));
  return key;
}

Result<Key> KeyTable::find(std::string_view name) const {
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) return exact->second;
  std::vector<std::string> short_names;
  const std::string sought = lower_case(name);
  Key found = Key::none;
  for (const auto& [key, entry] : keys_) {
    short_names.push_back(without_pack(entry.name));
    if (lower_case(short_names.back()) != sought && lower_case(entry.name) != sought) continue;
    if (found != Key::none) {
      return fail("'{}' may be '{}' or '{}'", name, info(found).name, entry.name);
    }
    found = key;
  }
  if (found != Key::none) return found;
  return fail("unknown field '{}'{}", name, did_you_mean(name, short_names));
}

std::string without_pack(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return std::string(name);
  const std::size_t dot = name.rfind('.', colon);
  const std::size_t pack = dot == std::string_view::npos ? 0 : dot + 1;
  return std::string(name.substr(0, pack)).append(name.substr(colon + 1));
}

}  // namespace patina
