#include "server/game/items/moves.hpp"

#include <array>

#include "server/game/items/inventory.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

Result<> restore(World& world, const Move& move) {
  if (world.part<Item>(move.item) == nullptr) return fail("{} is not an item", raw(move.item));
  PATINA_TRY(check_fit(world, move));
  place(world, move);
  return {};
}

}  // namespace

std::vector<ItemEvent> events_of(const Move& move, const Location& from) {
  using Kind = ItemEvent::Kind;
  const EntityId giver = holder_of(from);
  const EntityId taker = holder_of(move.to);
  std::vector<ItemEvent> events;
  events.reserve(3);
  const auto tell = [&](Kind kind, EntityId holder) {
    if (holder != EntityId::none) events.push_back({kind, move.item, holder});
  };
  if (giver == taker && from.index() == move.to.index()) return events;
  if (std::holds_alternative<Equipped>(from)) tell(Kind::unequipped, giver);
  if (taker == EntityId::none) tell(move.thrown ? Kind::thrown : Kind::dropped, giver);
  if (taker != giver) tell(Kind::picked_up, taker);
  tell(std::holds_alternative<Equipped>(move.to) ? Kind::equipped : Kind::stored, taker);
  return events;
}

std::vector<ItemEvent> gear_events_of(const World& world, const Move& move, const Location& from) {
  using Kind = ItemEvent::Kind;
  std::vector<ItemEvent> events;
  const auto tell = [&](const Location& location, Kind of_equipment, Kind of_mount) {
    const Compartment* compartment = compartment_at(world, location);
    if (compartment == nullptr || !compartment->is_gear() || from == move.to) return;
    events.push_back({compartment->kind == Compartment::Kind::mount ? of_mount : of_equipment,
                      move.item, holder_of(location)});
  };
  tell(from, Kind::taken_off, Kind::detached);
  tell(move.to, Kind::worn, Kind::attached);
  return events;
}

Result<> put_back(World& world, EntityId item, const Location& location) {
  return restore(world, {item, location});
}

Result<> put_back_as_saved(World& world, EntityId item, const Location& saved) {
  const auto [holder, slot] = *held(saved);
  const auto* noted = world.find<InCompartment>(item);
  const InCompartment was_in = noted != nullptr ? *noted : InCompartment{};
  if (const auto* capacity = world.part<Capacity>(holder)) {
    for (const Compartment& now : capacity->compartments) {
      const auto renumbered = static_cast<Slot>(slot - was_in.first + now.first);
      if (now.name != was_in.name || !now.has(renumbered)) continue;
      const Location to = renumbered == slot ? saved : Stored{{holder, renumbered}};
      return restore(world, {item, to, false, world.has<Rotated>(item)});
    }
  }
  return fail("the slot of {} is gone", raw(item));
}

Result<> move_items(World& world, std::span<const Move> moves) {
  for (const Move& move : moves) {
    if (world.part<Item>(move.item) == nullptr) return fail("{} is not an item", raw(move.item));
    for (const auto& veto : world.resource<MoveVetoes>().checks) PATINA_TRY(veto(world, move));
  }

  // A move may need the room that an earlier one makes, so each is checked in turn. Nothing else
  // runs here, so none can see those that are then taken back.
  std::vector<Move> origins;
  for (const Move& move : moves) {
    Result<> allowed = check_fit(world, move).and_then([&] { return check_limits(world, move); });
    if (!allowed) {
      for (; !origins.empty(); origins.pop_back()) place(world, origins.back());
      return allowed;
    }
    origins.push_back(present_place(world, move.item));
    place(world, move);
  }

  for (std::size_t index = 0; index < moves.size(); ++index) {
    announce(world, moves[index], origins[index].to);
  }
  return {};
}

Result<> move_item(World& world, const Move& move) {
  const auto* hands = std::get_if<Equipped>(&move.to);
  const EntityId before = hands != nullptr ? equipped_by(world, hands->holder) : EntityId::none;
  if (before == EntityId::none || before == move.item) return move_items(world, {&move, 1});
  return move_items(world, std::array{Move{before, Stored{holding_of(world, before)}}, move});
}

void spill(World& world, EntityId holder) {
  while (!belongings_of(world, holder).empty()) {
    const Move move{belongings_of(world, holder).back(), whereabouts(world, holder)};
    const Location from = world.get<Place>(move.item).location;
    place(world, move);
    announce(world, move, from);
  }
}

void release_items(World& world, EntityId id) {
  spill(world, id);
  unlink(world, id);
}

}  // namespace patina
