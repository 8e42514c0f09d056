// The content of a small item-heavy game, for the tests of stacks, gear, loot, recipes and trade.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace patina {

// Keys that games rely on exactly as they stand here.
inline constexpr const char* core_item_content = R"(
[item.scrap]
stack = 50
weight = 0.5
description = "Bent metal."

[item.vest]
wearable = { slot = "body" }
modifiers = { damage_taken = { multiplier = 0.5 } }   # on its wearer

[item.backpack]
wearable = { slot = "back" }
inventory = { grid = [8, 8] }

[item.scope]
tags = ["optic"]
modifiers = { cooldown = { flat = 0.1 } }             # on what it is attached to

[patch."base:rifle"]
mounts = { top = { accepts = ["optic"] } }

[patch."base:player"]
equipment = ["body", "back"]

[recipe.vest]
takes = { scrap = 5 }
gives = { vest = 1 }      # optionally: a station, tools, seconds

[loot.crate]
rolls = 2
entries = [{ type = "scrap", quantity = [1, 5], frequency = 3 }, { type = "vest", frequency = 1 }]
)";

inline constexpr const char* more_item_content = R"(
[item.nail]
stack = 20
rustable = { after = 5.0 }

[item.coin]
stack = 100

[item.brick]
weight = 2

[item.hammer]

[item.key]

[item.sack]
weight = 1
inventory = { slots = 4 }

[object.locker]
stash = { grid = [8, 8] }

[object.safe]
extends = "base:chest"
lock = { key = "key" }

[object.anvil]

[recipe.plate]
takes = { scrap = 2 }
gives = { brick = 1 }
station = "anvil"
tools = ["hammer"]
seconds = 1

[condition.hasted]
duration = 1
modifiers = { speed = { multiplier = 2 } }

[rarity.fine]
affixes = 2

[affix.keen]
prefix = "Keen"
modifiers = { damage = { flat = [1, 2] } }

[affix.haste]
suffix = "of Haste"
modifiers = { cooldown = { multiplier = [0.5, 0.8] } }

[loot.weapon]
entries = [{ type = "base:magnum", rarity = "fine" }]

[object.armoury]
extends = "base:chest"
loot = "weapon"
)";

inline std::string item_content(std::string_view more = {}) {
  return std::string(core_item_content) + more_item_content + std::string(more);
}

// Throws if `before` is not in the text.
inline std::string replaced(std::string text, std::string_view before, std::string_view after) {
  const std::size_t at = text.find(before);
  if (at == std::string::npos) throw std::runtime_error("no " + std::string(before));
  return text.replace(at, before.size(), after);
}

}  // namespace patina
