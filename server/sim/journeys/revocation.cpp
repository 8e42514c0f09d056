#include "server/sim/journeys/revocation.hpp"

#include <ranges>

#include "server/game/items/inventory.hpp"
#include "server/game/items/placement.hpp"
#include "server/game/players/players.hpp"
#include "server/game/transactions/totals.hpp"
#include "server/game/travel/serials.hpp"
#include "server/sim/journeys/packing.hpp"

namespace patina {
namespace {

class Revoker {
 public:
  Revoker(LoadedWorld& loaded, const Journey& journey, const PackedCharacter& packed)
      : loaded_(loaded),
        world_(loaded.world),
        journey_(journey),
        packed_(packed),
        who_(character_of(world_, journey.identity)) {}

  void run() {
    std::map<TypeId, std::int64_t> missing;
    for (const SavedEntity& row : packed_.entities | std::views::drop(1) | std::views::reverse) {
      const Value* quantity = packed_.find(row, Quantity::fields().front().name);
      const std::int64_t carried = quantity != nullptr ? std::llround(as_number(*quantity)) : 1;
      const EntityId item = find_item(row);
      missing[*row.type] += carried - (item != EntityId::none ? take(item, carried) : 0);
      if (world_.alive(item)) remove_serial(world_, item);
    }
    for (const auto& [type, count] : missing) restore_total(type, count);
    if (who_ != EntityId::none) erase_entities(loaded_, {&who_, 1});
  }

 private:
  // One that had not travelled before has no serial in the backup, and is known by its id.
  [[nodiscard]] EntityId find_item(const SavedEntity& row) const {
    const auto* serial = std::get_if<std::string>(packed_.find(row, Serial::name));
    if (serial == nullptr) return EntityId::none;
    if (*serial != first_serial(journey_.source, journey_.departure, row.id))
      return find_serial(world_, *serial);
    const bool is_same = world_.alive(row.id) && world_.part<Item>(row.id) != nullptr &&
                         !world_.has<Serial>(row.id) &&
                         world_.type_of(row.id).name == packed_.schema.types[raw(*row.type)].name;
    return is_same ? row.id : EntityId::none;
  }

  // Gives how many it took.
  std::int64_t take(EntityId item, std::int64_t most) {
    const int quantity = quantity_of(world_, item);
    if (most >= quantity) {
      note_departure(world_, item, journey_.destination);
      erase_entities(loaded_, {&item, 1});
      return quantity;
    }
    const int count = static_cast<int>(std::max<std::int64_t>(most, 0));
    note_quantity(world_, item, LedgerAction::used, count, "a restore from a backup");
    book(world_, world_.type_of(item).id, -count);
    write_quantity(world_, item, quantity - count);
    return count;
  }

  // Stacks have been split, merged and spent since the backup, so only the total tells what must
  // go. It never falls below what the world really had after the departure.
  void restore_total(TypeId saved, std::int64_t missing) {
    const auto type =
        std::ranges::find(world_.types(), packed_.schema.types[raw(saved)].name, &Type::name);
    if (type == world_.types().end() || packed_.world != journey_.source) return;
    if (type->part<Item>() == nullptr || type->part<Item>()->traits.stack <= 1) return;
    std::int64_t excess = booked_total(world_, type->id) - packed_.totals_left[raw(saved)];
    const auto take_among = [&](std::vector<EntityId> stacks, std::int64_t most) {
      std::erase_if(stacks, [&](EntityId id) { return world_.type_of(id).id != type->id; });
      std::ranges::stable_sort(stacks, {}, [&](EntityId id) {
        return world_.has<Identity>(root_holder_of(world_, id));
      });
      for (const EntityId stack : stacks) {
        const std::int64_t taken = most > 0 ? take(stack, most) : 0;
        most -= taken;
        missing -= taken;
        excess -= taken;
      }
    };
    if (who_ != EntityId::none) take_among(with_contents(world_, who_), excess);
    if (std::min(missing, excess) > 0)
      take_among(world_.entities().all(), std::min(missing, excess));
  }

  LoadedWorld& loaded_;
  World& world_;
  const Journey& journey_;
  const PackedCharacter& packed_;
  EntityId who_;
};

}  // namespace

void revoke(LoadedWorld& loaded, const Journey& departure) {
  if (const auto packed = decode_character(departure.character))
    Revoker(loaded, departure, *packed).run();
}

}  // namespace patina
