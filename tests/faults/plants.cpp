#include "tests/faults/plants.hpp"

#include "server/game/space/bodies.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/transactions/transaction.hpp"
#include "tests/faults/arena.hpp"

namespace patina {
namespace {

void double_some_pick_ups(World& world, const ItemEvent& event) {
  if (event.kind != ItemEvent::Kind::picked_up || !world.alive(event.item) ||
      raw(world.now()) % 50 != 0)
    return;
  std::ignore = spawn_at(world, world.type_of(event.item).id, whereabouts(world, event.item));
}

// To a corner, so that the save hears of it and clients never do.
void remove_some_in_silence(World& world) {
  if (raw(world.now()) % 100 != 0) return;
  auto& places = const_cast<Store&>(world.store_of<Place>());
  for (const EntityId id : world.all_with<Place>()) {
    if (on_ground(world, id) == nullptr || !is_treasure(world.type_of(id)) || raw(id) % 4 != 0 ||
        !places.changed_this_tick().empty()) {
      continue;
    }
    relocate(world, id, Ground{{47, 39}});
    std::ignore = world.hash();
    places.forget_changes();
  }
}

// So that the next commit holds only a part of what has changed. It waits until the entity table
// has stopped growing, as the save itself notices a missing row.
std::function<void(World&)> leave_some_unsaved() {
  return [rows = std::size_t{0}, grown = Tick{}](World& world) mutable {
    const std::size_t now = world.entities().indexes();
    if (std::exchange(rows, now) != now) grown = world.now();
    if (raw(world.now()) % 40 == 0 && world.now() - grown > 60) world.take_unsaved();
  };
}

// These two make their copies by transactions, so the engine's own totals agree with them.

// A stack keeps one of those that were split off it.
void split_generously(World& world, const StackEvent& event) {
  if (event.kind != StackEvent::Kind::split || !world.alive(event.from) ||
      raw(world.now()) % 10 != 0) {
    return;
  }
  std::ignore = transact(world, [&](Transaction& keeping) {
    return keeping.set_quantity(event.from, quantity_of(world, event.from) + 1);
  });
}

// One side is left with a copy of a stack that the other now has.
void copy_in_trades(World& world, const Traded& trade) {
  for (const EntityId item : stored_within(world, trade.one)) {
    if (!is_goods(world.type_of(item).name)) continue;
    std::ignore = transact(world, [&](Transaction& copying) {
      return copying
          .create(world.type_of(item).id, quantity_of(world, item), whereabouts(world, trade.other))
          .map([](EntityId) {});
    });
    return;
  }
}

}  // namespace

void plant(Setup& setup, Plant bug) {
  if (bug == Plant::doubled_pick_up) setup.world.observe<ItemEvent>(double_some_pick_ups);
  if (bug == Plant::generous_split) setup.world.observe<StackEvent>(split_generously);
  if (bug == Plant::copying_trade) setup.world.observe<Traded>(copy_in_trades);
  if (bug != Plant::forgotten_removal && bug != Plant::torn_save) return;
  setup.update.add(
      {.name = "planted",
       .before = {sets::control},
       .run_alone = bug == Plant::torn_save ? leave_some_unsaved() : remove_some_in_silence});
}

}  // namespace patina
