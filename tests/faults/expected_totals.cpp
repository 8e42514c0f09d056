#include "tests/faults/expected_totals.hpp"

#include "server/game/crafting/crafting.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/transaction.hpp"
#include "server/game/use/use.hpp"

namespace patina {
namespace {

// A resource, as a hook for despawning can capture nothing.
struct Follower {
  ExpectedTotals* totals = nullptr;
};

Counts changes_of(std::string_view recipe) {
  if (recipe == "arena:rod") return {{"arena:goods_scrap", -3}, {"arena:goods_rod", 2}};
  if (recipe == "arena:plate") return {{"arena:goods_rod", -1}, {"arena:goods_plate", 1}};
  PATINA_ASSERT(recipe == "arena:vest");
  return {{"arena:goods_scrap", -1}, {"arena:goods_coin", -5}, {"arena:goods_vest", 1}};
}

// Litter has its warning when it goes. Whatever else is despawned unnoted is lost.
void note_litter(World& world, EntityId id) {
  ExpectedTotals& totals = *world.resource<Follower>().totals;
  const std::string& type = world.type_of(id).name;
  if (!is_goods(type) || totals.despawn_is_noted || on_ground(world, id) == nullptr ||
      !has_condition(world, id, find_condition(world, "crumbling").value())) {
    return;
  }
  // A stack that has been merged away, or a part whose split was taken back, has none.
  if (quantity_of(world, id) == 0) return;
  totals.add(type, -quantity_of(world, id));
  totals.note("litter");
}

}  // namespace

void ExpectedTotals::follow_uses(World& world) {
  world.write_resource<UseVetoes>().checks.emplace_back(
      [this](const World& seen, EntityId item, EntityId /*user*/) {
        const std::string& type = seen.type_of(item).name;
        const Key durability = seen.keys().find("durability").value();
        const bool is_last =
            is_goods(type) && seen.bundle(item, Audience::server).number(durability) == 1;
        last_use_ = {is_last ? item : EntityId::none, type};
        return true;
      });
  world.observe<ItemEvent>([this](World& /*world*/, const ItemEvent& event) {
    if (event.kind != ItemEvent::Kind::used || event.item != last_use_.first) return;
    add(last_use_.second, -1);
    note("a supply used up");
  });
}

void ExpectedTotals::follow_recipes(World& world) {
  world.observe<Crafted>([this](World& /*world*/, const Crafted& event) {
    for (const auto& [type, made] : changes_of(event.recipe->name)) add(type, made);
    note(event.recipe->ticks > 0 ? "a timed recipe" : "an instant recipe");
  });
}

void ExpectedTotals::follow(Setup& setup) {
  World& world = setup.world;
  world.add_resource<Follower>().totals = this;
  world.before_despawn(note_litter);
  follow_uses(world);
  follow_recipes(world);
  // A crate is only ever stocked when it is empty, so all of each stack is new.
  world.observe<Produced>([this](World& seen, const Produced& event) {
    if (!seen.alive(event.item) || !is_goods(seen.type_of(event.item).name)) return;
    add(seen.type_of(event.item).name, quantity_of(seen, event.item));
    note("loot");
  });
  world.observe<StackEvent>([this](World& /*world*/, const StackEvent& event) {
    note(event.kind == StackEvent::Kind::split ? "a split" : "a merge");
  });
  world.observe<ItemEvent>([this](World& seen, const ItemEvent& event) {
    if (event.kind == ItemEvent::Kind::picked_up) last_handover_ = seen.settlings();
  });
  world.observe<Traded>([this](World& seen, const Traded& /*event*/) {
    note(last_handover_ == seen.settlings() ? "a trade" : "a trade of nothing");
  });
}

Result<> ExpectedTotals::check(const World& world) const {
  std::vector<std::int64_t> sums(world.types().size());
  for (const EntityId id : world.store_of<Place>().ids())
    sums[raw(world.type_of(id).id)] += quantity_of(world, id);
  for (const Type& type : world.types()) {
    if (!is_goods(type.name)) continue;
    const auto found = by_type.find(type.name);
    const std::int64_t expected = found != by_type.end() ? found->second : 0;
    if (sums[raw(type.id)] != expected) {
      return fail("{} of {}, where the simulator has counted {}", sums[raw(type.id)], type.name,
                  expected);
    }
  }
  return {};
}

}  // namespace patina
