#include "server/game/transactions/transaction.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/items/weight.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/game/transactions/stacks.hpp"
#include "server/game/transactions/totals.hpp"

namespace patina {
namespace {

// For an item that nothing outside its transaction has seen, and so has no history to end.
void despawn_unnoted(World& world, EntityId item) {
  const bool open = std::exchange(world.write_resource<Ledger>().open, false);
  world.despawn(item);
  world.write_resource<Ledger>().open = open;
}

// Some of a stack leave or join its slot, and never the hands.
Location beside(const Location& location) {
  const Held* place = held(location);
  return place != nullptr ? Location{Stored{*place}} : location;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): comparing two locations cannot throw.
Transaction::~Transaction() {
  if (committed_) return;
  undo();
  for (const EntityId item : touched_) {
    if (origins_.at(item).is_new) despawn_unnoted(world_, item);
  }
}

std::vector<EntityId> Transaction::new_items() const {
  std::vector<EntityId> items = touched_;
  std::erase_if(items, [&](EntityId item) { return !origins_.at(item).is_new; });
  return items;
}

Result<> Transaction::check_item(EntityId item) const {
  if (world_.part<Item>(item) == nullptr) return fail("{} is not an item", raw(item));
  if (quantity_of(world_, item) == 0) return fail("{} is used up", label_of(world_, item));
  return {};
}

void Transaction::apply(const State& state) {
  const EntityId item = state.place.item;
  const Move now = present_place(world_, item);
  if (now.to != state.place.to || now.rotated != state.place.rotated) place(world_, state.place);
  if (quantity_of(world_, item) != state.count) write_quantity(world_, item, state.count);
}

void Transaction::undo() {
  for (const Step& step : std::views::reverse(steps_)) apply(step.before);
}

void Transaction::change(EntityId item, const Move& place, int count) {
  const State before{present_place(world_, item), quantity_of(world_, item)};
  if (origins_.try_emplace(item, Origin{before.place.to}).second) touched_.push_back(item);
  apply(steps_.emplace_back(Step{before, {place, count}}).after);
}

// What is used up makes room at once, and is despawned by the commit.
void Transaction::change_count(EntityId item, int by) {
  const int count = quantity_of(world_, item) + by;
  change(item, count > 0 ? present_place(world_, item) : Move{item, whereabouts(world_, item)},
         count);
}

Result<> Transaction::move(const Move& move) {
  PATINA_TRY(check_item(move.item));
  PATINA_TRY(check_fit(world_, move));
  PATINA_TRY(check_limits(world_, move));
  return rearrange(move);
}

Result<> Transaction::rearrange(const Move& move) {
  PATINA_TRY(check_item(move.item));
  PATINA_TRY(check_fit(world_, move));
  if (const Held* to = held(move.to); to != nullptr && quantity_of(world_, to->holder) == 0)
    return check_item(to->holder);
  change(move.item, move, quantity_of(world_, move.item));
  return {};
}

Result<> Transaction::set_down(EntityId item) {
  PATINA_TRY(check_item(item));
  return move({item, whereabouts(world_, item)});
}

Result<EntityId> Transaction::create(TypeId type, int quantity, const Ground& ground) {
  const auto* part = world_.type(type).part<Item>();
  if (part == nullptr || part->traits.is_stash)
    return fail("{} is not an item", world_.type(type).name);
  if (quantity < 1 || quantity > part->traits.stack)
    return fail("a stack of {} holds 1 to {}", label_of(world_, type), part->traits.stack);
  auto item = spawn_at(world_, type, ground);
  PATINA_TRY(item);
  change_count(*item, quantity - 1);
  origins_.at(*item).is_new = true;
  changes_.push_back({Change::Kind::made, *item, quantity - 1});
  return item;
}

Result<> Transaction::destroy(EntityId item, int count) {
  PATINA_TRY(check_item(item));
  const int quantity = quantity_of(world_, item);
  if (count < 1 || count > quantity)
    return fail("there are {} of {}, and not {}", quantity, label_of(world_, item), count);
  change_count(item, -count);
  changes_.push_back({Change::Kind::used, item, count});
  return {};
}

Result<> Transaction::set_quantity(EntityId item, int quantity) {
  PATINA_TRY(check_item(item));
  const int more = quantity - quantity_of(world_, item);
  if (more < 0 && quantity > 0) return destroy(item, -more);
  if (quantity < 1 || more > room_in_stack(world_, item)) {
    return fail("{} is out of range: give 1 to {}", quantity,
                quantity_of(world_, item) + room_in_stack(world_, item));
  }
  if (more == 0) return {};
  change_count(item, more);
  changes_.push_back({Change::Kind::made, item, more});
  return {};
}

Result<EntityId> Transaction::split(EntityId stack, int count) {
  PATINA_TRY(check_item(stack));
  const int quantity = quantity_of(world_, stack);
  if (quantity == 1 || !carried_by(world_, stack).empty())
    return fail("{} cannot be split", label_of(world_, stack));
  if (count < 1 || count >= quantity)
    return fail("a split of a stack of {} gives 1 to {}, not {}", quantity, quantity - 1, count);

  const TypeId type = world_.type_of(stack).id;
  auto part = spawn_at(world_, type, whereabouts(world_, stack));
  PATINA_TRY(part);
  copy_state(world_, stack, *part);
  write_quantity(world_, *part, 0);
  book(world_, type, -1);

  change_count(stack, -count);
  change_count(*part, count);
  const Origin& whole = origins_.at(stack);
  origins_.at(*part) = {beside(whole.location),
                        whole.split_from != EntityId::none ? whole.split_from : stack, true};
  changes_.push_back({Change::Kind::split, stack, count, *part});
  return part;
}

Result<int> Transaction::merge(EntityId from, EntityId into, int most) {
  PATINA_TRY(check_item(from));
  PATINA_TRY(check_item(into));
  PATINA_TRY(check_alike(world_, from, into));
  Milligrams count = std::min({most, quantity_of(world_, from), room_in_stack(world_, into)});
  if (count < 1) return fail("that stack is full");
  const Milligrams each = world_.part<Item>(from)->traits.weight;
  if (const Held* to = held(world_.get<Place>(into).location); to != nullptr && each > 0)
    count = std::min(count, weight_allowed(world_, *to, from) / each);
  if (count < 1) return fail("{} is too heavy", label_of(world_, from));

  const int moved = static_cast<int>(count);
  change_count(from, -moved);
  change_count(into, moved);
  changes_.push_back({Change::Kind::merged, from, moved, into});
  return moved;
}

// A veto is asked about each item's whole way, in the world as it was. Some of a stack are asked
// about under the stack's id.
Result<> Transaction::ask_vetoes() {
  const auto& vetoes = world_.resource<MoveVetoes>().checks;
  if (vetoes.empty()) return {};
  std::vector<Move> moves;
  const auto add = [&](EntityId item, Move move, bool is_part) {
    const Origin& origin = origins_.at(item);
    const bool stays =
        is_part ? holder_of(move.to) == holder_of(origin.location) &&
                      compartment_at(world_, move.to) == compartment_at(world_, origin.location)
                : move.to == origin.location;
    move.item = origin.split_from != EntityId::none ? origin.split_from : item;
    if (!stays) moves.push_back(move);
  };
  for (const EntityId item : touched_) {
    if (quantity_of(world_, item) > 0)
      add(item, present_place(world_, item), origins_.at(item).split_from != EntityId::none);
  }
  for (const Change& change : changes_) {
    if (change.kind == Change::Kind::merged)
      add(change.item, {{}, beside(world_.get<Place>(change.other).location)}, true);
  }
  if (moves.empty()) return {};

  undo();
  const std::vector<Step> steps = std::exchange(steps_, {});
  for (const Move& move : moves) {
    for (const auto& veto : vetoes) PATINA_TRY(veto(world_, move));
  }
  for (const Step& step : steps) apply(step.after);
  return {};
}

void Transaction::note_history() const {
  const std::string cause = cause_.empty() ? world_.resource<Ledger>().usual_maker : cause_;
  const auto stack = [](const char* way, EntityId id) {
    return fmt::format("{} {}", way, raw(id));
  };
  for (const auto& [item, origin] : origins_) {
    if (!origin.is_new || quantity_of(world_, item) == 0) continue;
    note_maker(
        world_, item,
        origin.split_from != EntityId::none ? stack("a split of", origin.split_from) : cause);
  }
  // A stack that does not outlive the transaction has no history, so its lines go to its source.
  const auto source_of = [&](EntityId item) {
    const Origin& origin = origins_.at(item);
    return origin.is_new && quantity_of(world_, item) == 0 ? origin.split_from : item;
  };
  for (const auto& [kind, item, count, other] : changes_) {
    const EntityId source = source_of(item);
    if (kind == Change::Kind::made)
      note_quantity(world_, source, LedgerAction::added, count, cause);
    if (kind == Change::Kind::used) note_quantity(world_, source, LedgerAction::used, count, cause);
    if (kind == Change::Kind::split && source_of(other) == other) {
      note_quantity(world_, source, LedgerAction::split,
                    std::min(count, quantity_of(world_, other)), stack("into", other));
    }
    if (kind != Change::Kind::merged) continue;
    const EntityId whole = origins_.at(item).is_new ? origins_.at(item).split_from : item;
    note_quantity(world_, whole, LedgerAction::merged, count, stack("into", other));
    note_quantity(world_, source_of(other), LedgerAction::added, count,
                  whole != EntityId::none ? stack("a merge of", whole) : cause);
  }
}

void Transaction::commit() {
  committed_ = true;
  if (world_.resource<Ledger>().open) note_history();
  for (const EntityId item : touched_) {
    const Origin& origin = origins_.at(item);
    if (quantity_of(world_, item) > 0) {
      announce(world_, present_place(world_, item), origin.location);
    } else if (const auto* hands = std::get_if<Equipped>(&origin.location)) {
      world_.raise(ItemEvent{ItemEvent::Kind::unequipped, item, hands->holder});
    } else {
      const Move gone = present_place(world_, item);
      for (const ItemEvent& event : gear_events_of(world_, gone, origin.location))
        world_.raise(event);
    }
  }
  for (const auto& [kind, item, count, other] : changes_) {
    if (kind == Change::Kind::made || kind == Change::Kind::used)
      book(world_, world_.type_of(item).id, kind == Change::Kind::made ? count : -count);
    if (kind == Change::Kind::split)
      world_.raise(StackEvent{StackEvent::Kind::split, item, other, count});
    if (kind != Change::Kind::merged) continue;
    apply_merge_rules(world_, item, other);
    const EntityId taker = holder_of(world_.get<Place>(other).location);
    if (taker != EntityId::none && taker != holder_of(origins_.at(item).location))
      world_.raise(ItemEvent{ItemEvent::Kind::picked_up, other, taker});
    world_.raise(StackEvent{StackEvent::Kind::merged, item, other, count});
  }
  for (const EntityId item : touched_) {
    if (quantity_of(world_, item) > 0) continue;
    const char* cause = cause_.empty() ? world_.resource<Ledger>().usual_maker : cause_.c_str();
    origins_.at(item).is_new ? despawn_unnoted(world_, item) : despawn_by(world_, item, cause);
  }
}

Result<> transact(World& world, const std::function<Result<>(Transaction&)>& operations,
                  std::string cause) {
  Transaction transaction(world, std::move(cause));
  PATINA_TRY(operations(transaction));
  PATINA_TRY(transaction.ask_vetoes());
  transaction.commit();
  return {};
}

Result<> rehearse(World& world, const std::function<Result<>(Transaction&)>& operations) {
  Transaction transaction(world, {});
  return operations(transaction);
}

void add_transactions(Setup& setup) {
  add_stacks(setup);
  add_totals(setup);
  add_property(setup.world, "quantity",
               {[](const World& world, EntityId id) -> std::optional<Value> {
                  if (world.part<Item>(id) == nullptr) return std::nullopt;
                  return std::int64_t{quantity_of(world, id)};
                },
                [](World& world, EntityId id, const Value& value) -> Result<> {
                  const double most = quantity_of(world, id) + room_in_stack(world, id);
                  const auto quantity = number_in(value, {1, most});
                  PATINA_TRY(quantity);
                  return transact(world, [&](Transaction& setting) {
                    return setting.set_quantity(id, static_cast<int>(*quantity));
                  });
                }});
}

}  // namespace patina
