// The content and the script of the goods. expected_totals.cpp has its own copy of the amounts.
#include <fmt/format.h>

#include "tests/faults/goods.hpp"

namespace patina {
namespace {

constexpr const char* goods_toml = R"(
  [item.goods_scrap]
  weight = 0.5
  tags = ["small"]
  rustable = { after = 6 }
  [item.goods_coin]
  stack = 1000
  weight = 0.01
  tags = ["small", "money"]
  [item.goods_rod]
  stack = 4
  weight = 1
  footprint = [1, 2]
  tags = ["small"]
  [item.goods_ration]
  stack = 5
  tags = ["small"]
  supply = { durability = 1, effects = { heal = 1 } }
  [item.goods_salve]
  stack = 3
  tags = ["small"]
  supply = { durability = 2, wear = 1, effects = { heal = 1 } }
  [item.goods_key]
  tags = ["small"]
  [item.goods_scope]
  stack = 2
  tags = ["small", "optic"]
  modifiers = { cooldown = { flat = 0.1 }, magazine = { flat = 5 } }
  [item.goods_plate]
  weight = 2
  tags = ["small", "plate"]
  modifiers = { max_health = { flat = 5 } }
  [item.goods_vest]
  weight = 3
  tags = ["small"]
  wearable = { slot = "body" }
  modifiers = { damage_taken = { multiplier = 0.5 } }
  mounts = { front = { accepts = ["plate"] }, shoulder = { accepts = ["optic"] } }
  [item.goods_backpack]
  weight = 1
  tags = ["small"]
  wearable = { slot = "back" }
  modifiers = { carry_capacity = { flat = 20 } }
  containers = { side = { slots = 1, rejects = ["plate"] } }
  [item.goods_purse]
  tags = ["small"]
  inventory = { slots = 2, accepts = ["money"], max_weight = 0.5 }
  [patch.old_rifle]
  mounts = { top = { accepts = ["optic"] } }

  [condition.dazed]
  duration = 2
  modifiers = { speed = { multiplier = 0.5 }, carry_capacity = { multiplier = 0.5 } }

  [rarity.plain]
  [rarity.rare]
  affixes = 2
  [affix.sturdy]
  prefix = "Sturdy"
  modifiers = { max_health = { flat = [1, 4] } }
  [affix.swift]
  suffix = "of haste"
  modifiers = { speed = { multiplier = [1.1, 1.3] } }
  [loot.gear]
  rarity = { plain = 1, rare = 2 }
  entries = [{ type = "goods_vest" }, { type = "goods_plate" }, { type = "goods_scope" }]
  [loot.crate]
  rolls = [1, 3]
  entries = [{ type = "goods_scrap", quantity = [1, 30], frequency = 3 }, { table = "gear" }]

  [recipe.rod]
  takes = { goods_scrap = 3 }
  gives = { goods_rod = 2 }
  [recipe.vest]
  takes = { goods_scrap = 2, goods_coin = 5 }
  gives = { goods_vest = 1, goods_scrap = 1 }
  seconds = 1
  [recipe.plate]
  takes = { goods_rod = 1 }
  gives = { goods_plate = 1 }
  tools = ["goods_key"]
  station = "bench"
  seconds = 0.2

  [object.bench]
  [object.locker]
  stash = { grid = [4, 4], range = 8 }
  [object.crate]
  inventory = { grid = [3, 3], max_weight = 25 }
  chest = { range = 8 }
  loot = { table = "crate", refill = 5 }
  [object.strongbox]
  inventory = { slots = 4 }
  chest = { range = 8 }
  lock = { key = "goods_key" }
  [patch."base:goblin"]
  drops = "crate"

  [tree.trader]
  select = [
    { barter = { takes = { goods_coin = 1 }, gives = { goods_scrap = 2 } } },
    { gear_up = true },
    { craft = "rod" },
    { wait = 1 },
  ]
  [character.trader]
  walker = { speed = 1 }
  inventory = { slots = 6 }
  equipment = ["body"]
  trade = { range = 16 }
  brain = { tree = "trader" }
)";

constexpr const char* goods_lua = R"(
  local function id(word) return math.tointeger(tonumber(word)) end
  patina.command("grant WHO TYPE COUNT", "gives goods", function(who, type, count)
    return patina.give(id(who), type, id(count)) ~= nil
  end)
  patina.command("sell WHO", "two rations for seven coins", function(who)
    return patina.transact({ { "give", id(who), "goods_ration", 2 },
                             { "take", id(who), "goods_coin", 7 } }) ~= nil
  end)
  patina.command("share ITEM ONE OTHER", "divides a stack", function(item, one, other)
    return patina.transact({ { "move", id(item), id(one), 1 }, { "split", id(item), 1 },
                             { "move", id(item), id(other) } }) ~= nil
  end)
  patina.on("traded", function(one)
    patina.modify(one, "bargain", { speed = { multiplier = 1.2 } }, { seconds = 2 })
  end)
  patina.on("worn", function(item)
    patina.modify(item, "polish", { max_health = { flat = 1 } }, { seconds = 3 })
  end)
  patina.on("merged", function(stack)
    if patina.tick() % 5 == 0 then patina.transact({ { "drop", stack, 1 } }) end
  end)
  patina.veto("stored", function() return patina.tick() % 23 == 0 end)
  patina.veto("taken_off", function() return patina.tick() % 5 == 0 end)
)";

}  // namespace

std::string goods_content(bool cramped) {
  return goods_toml + fmt::format(R"(
    [patch.goods_scrap]
    stack = {0}
    [patch.goods_backpack]
    inventory = {{ grid = [{1}, 3], max_weight = {2} }}
    [patch."base:player".containers.pockets]
    grid = [{1}, 2]
    accepts = ["small"]
  )",
                                  cramped ? 10 : 20, cramped ? 3 : 4, cramped ? 10 : 20);
}

std::string goods_script() { return goods_lua; }

}  // namespace patina
