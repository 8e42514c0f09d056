#include "proto/catalog.hpp"

#include <algorithm>

namespace patina {

const Effect* TypeLook::effect(Key cue) const {
  const auto found = std::ranges::find(effects, cue, &Effect::cue);
  return found != effects.end() ? &*found : nullptr;
}

Key Catalog::key(std::string_view name) const {
  const auto found = std::ranges::find(keys, name, &KeyName::name);
  return found != keys.end() ? found->key : Key::none;
}

std::string_view Catalog::name_of(Key key) const {
  const auto found = std::ranges::find(keys, key, &KeyName::key);
  return found != keys.end() ? std::string_view(found->name) : std::string_view();
}

const Effect* Catalog::effect(TypeId id, Key cue) const {
  const auto found = std::ranges::find(cues, cue, &Effect::cue);
  return found != cues.end() ? &*found : type(id).effect(cue);
}

std::vector<const Tint*> Catalog::tints_of(TypeId id, const Bundle& state) const {
  std::vector<const Tint*> applying;
  for (const auto* list : {&type(id).tints, &tints}) {
    for (const Tint& tint : *list) {
      const auto same_key = [&](const Tint* other) { return other->key == tint.key; };
      if (state.find(tint.key) != nullptr && std::ranges::none_of(applying, same_key)) {
        applying.push_back(&tint);
      }
    }
  }
  return applying;
}

}  // namespace patina
