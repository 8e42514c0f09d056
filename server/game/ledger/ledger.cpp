#include "server/game/ledger/ledger.hpp"

#include <utility>

#include "server/game/items/moves.hpp"
#include "server/game/names/names.hpp"

namespace patina {
namespace {

bool is_noted(const World& world, EntityId id) {
  return world.resource<Ledger>().open && world.part<Item>(id) != nullptr;
}

History::Line line_for(const World& world, EntityId item, LedgerAction action, std::string by,
                       std::optional<int> count = {}) {
  const auto [at, floor, facing] = whereabouts(world, item);
  const int quantity =
      world.part<Item>(item)->traits.stack > 1 ? count.value_or(quantity_of(world, item)) : 0;
  return {world.now(),
          action,
          floor,
          static_cast<float>(at.x),
          static_cast<float>(at.y),
          std::move(by),
          static_cast<std::uint32_t>(quantity)};
}

void note(World& world, EntityId item, LedgerAction action, std::string by,
          std::optional<int> count = {}) {
  if (!world.has<Place>(item)) return;
  world.write_resource<Ledger>().waiting.add(
      {item, action == LedgerAction::made ? world.type_of(item).name : "",
       line_for(world, item, action, std::move(by), count)});
}

void note_made(World& world, const Spawned& spawned) {
  auto& ledger = world.write_resource<Ledger>();
  const auto maker = ledger.makers.extract(spawned.id);
  if (spawned.has_travelled || !is_noted(world, spawned.id)) return;
  note(world, spawned.id, LedgerAction::made, maker ? maker.mapped() : ledger.usual_maker);
}

void note_moved(World& world, const ItemEvent& event) {
  using Kind = ItemEvent::Kind;
  if (!is_noted(world, event.item)) return;
  for (const auto& [kind, action] : {std::pair{Kind::picked_up, LedgerAction::taken},
                                     std::pair{Kind::dropped, LedgerAction::dropped},
                                     std::pair{Kind::thrown, LedgerAction::thrown}}) {
    if (event.kind == kind) note(world, event.item, action, name_in_ledger(world, event.holder));
  }
}

void note_gone(World& world, EntityId id) {
  if (is_noted(world, id))
    note(world, id, LedgerAction::gone, world.resource<Ledger>().usual_maker);
}

}  // namespace

std::string name_in_ledger(const World& world, EntityId id) {
  if (!world.alive(id)) return std::to_string(raw(id));
  const auto* name = world.find<Name>(id);
  return fmt::format("{} ({})", name != nullptr ? name->text : world.type_of(id).name, raw(id));
}

void note_quantity(World& world, EntityId item, LedgerAction action, int count, std::string by) {
  // The line of its making, which is yet to be noted, will have the result.
  if (!is_noted(world, item) || world.resource<Ledger>().makers.contains(item)) return;
  if (world.part<Item>(item)->traits.stack > 1) note(world, item, action, std::move(by), count);
}

void note_departure(World& world, EntityId item, std::string destination) {
  if (is_noted(world, item)) note(world, item, LedgerAction::left, std::move(destination));
}

void note_arrival(World& world, EntityId item, std::string source, const History& earlier) {
  LedgerQueue& waiting = world.write_resource<Ledger>().waiting;
  if (!is_noted(world, item) || waiting.size() + earlier.lines.size() >= LedgerQueue::max_entries)
    return;
  std::vector<History::Line> lines = earlier.lines;
  lines.push_back(line_for(world, item, LedgerAction::arrived, std::move(source)));
  waiting.add({item, world.type_of(item).name, lines.front(), earlier.left_out});
  for (const History::Line& line : std::span(lines).subspan(1)) waiting.add({item, "", line});
}

void note_maker(World& world, EntityId item, std::string maker) {
  if (is_noted(world, item))
    world.write_resource<Ledger>().makers.insert_or_assign(item, std::move(maker));
}

void note_maker(World& world, EntityId item, EntityId maker) {
  if (is_noted(world, item)) note_maker(world, item, name_in_ledger(world, maker));
}

void despawn_by(World& world, EntityId item, const char* cause) {
  const char* usual = std::exchange(world.write_resource<Ledger>().usual_maker, cause);
  world.despawn(item);
  world.write_resource<Ledger>().usual_maker = usual;
}

void add_ledger(Setup& setup) {
  setup.world.add_resource<Ledger>();
  setup.world.observe<Spawned>(note_made);
  setup.world.observe<ItemEvent>(note_moved);
  setup.world.before_despawn(note_gone);
}

}  // namespace patina
