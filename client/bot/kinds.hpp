// Tells the kinds of item apart by what the catalog says of them.
#pragma once

#include <cstdint>

#include "proto/catalog.hpp"

namespace patina {

enum class ItemKind : std::uint8_t { gun, explosive, supply, melee, useless };

// All are built in, so no reload changes their numbers.
struct BotKeys {
  explicit BotKeys(const Catalog& catalog)
      : loaded(catalog.key("loaded")),
        spare(catalog.key("spare")),
        ready(catalog.key("ready")),
        reload_end(catalog.key("reload_end")),
        durability(catalog.key("durability")),
        fuse_start(catalog.key("fuse_start")),
        inert(catalog.key("inert")),
        deaths(catalog.key("deaths")),
        use(catalog.key("use")),
        blast(catalog.key("blast")),
        thrown(catalog.key("throw")) {}

  [[nodiscard]] ItemKind kind_of(const TypeLook& type) const {
    if (!type.use) return ItemKind::useless;
    if (type.initial.find(loaded) != nullptr) return ItemKind::gun;
    if (type.effect(blast) != nullptr) return ItemKind::explosive;
    return type.initial.find(durability) != nullptr ? ItemKind::supply : ItemKind::melee;
  }

  Key loaded;
  Key spare;
  Key ready;
  Key reload_end;
  Key durability;
  Key fuse_start;
  Key inert;
  Key deaths;
  Key use;
  Key blast;
  Key thrown;
};

}  // namespace patina
