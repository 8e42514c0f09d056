// Turns one catalog's numbers into those of the next, by their names.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "proto/catalog.hpp"

namespace patina {

class Renumbering {
 public:
  Renumbering(const Catalog& before, const Catalog& after) {
    std::map<std::string_view, TypeId> types;
    for (std::size_t number = 0; number < after.types.size(); ++number) {
      types.emplace(after.types[number].name, static_cast<TypeId>(number));
    }
    for (const TypeLook& look : before.types) {
      types_.push_back(types.contains(look.name) ? std::optional(types.at(look.name))
                                                 : std::nullopt);
    }
    for (const auto& [key, name, label, kind] : before.keys) {
      if (const Key now = after.key(name); now != Key::none) keys_.emplace(key, now);
    }
  }

  [[nodiscard]] std::optional<TypeId> of(TypeId type) const { return types_[raw(type)]; }

  // Without the keys that are gone.
  [[nodiscard]] Bundle of(const Bundle& state) const {
    Bundle renumbered;
    for (const auto& [key, value] : state.entries()) {
      if (keys_.contains(key)) renumbered.set(keys_.at(key), value);
    }
    return renumbered;
  }

 private:
  std::vector<std::optional<TypeId>> types_;
  std::map<Key, Key> keys_;
};

}  // namespace patina
