#include "server/sim/saving/repair.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "server/game/control/control.hpp"
#include "server/game/guns/guns.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/players/players.hpp"
#include "server/game/pouch/pouch.hpp"
#include "server/game/slots/claims.hpp"
#include "server/game/use/wielding.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

// For every built-in field that has no range of its own. Sums of a few cannot overflow.
constexpr Range any_number{-0x1p51, 0x1p51};
// The same for an `int`.
constexpr Range any_count{0, 1e9};

// By the field's name, or LIST.FIELD. None for what is only compared, or is a pattern of bits.
std::map<std::string_view, std::optional<Range>> narrower_ranges() {
  constexpr Range rounds{0, Gun::max_rounds};
  constexpr Range metres{-MapSize::max_side, 2 * MapSize::max_side};
  constexpr Range floors{0, MapSize::max_floors - 1};
  constexpr Range speeds{-2 * ProjectileType::max_speed, 2 * ProjectileType::max_speed};
  constexpr Range shoves{-100, 100};
  return {{"loaded", rounds},
          {"spare", any_count},
          {"burst_left", rounds},
          {"rounds", rounds},
          {"reserve", rounds},
          {"durability", Range{1, any_count.max}},
          {"stock", any_count},
          {"browsers", Range{1, any_count.max}},
          {"kills", any_count},
          {"deaths", any_count},
          {"run", any_count},
          {"health", Health::amounts},
          {"lag_ticks", Range{0, TickRate::max_per_second}},
          {"input_aim", Range{0, Angle::full_turn}},
          {"input_select", Range{0, Input::max_slots}},
          {"shove_x", shoves},
          {"shove_y", shoves},
          {"flight_x", speeds},
          {"flight_y", speeds},
          {"flight_range", Range{0, metres.max}},
          {"home_x", metres},
          {"home_y", metres},
          {"home_floor", floors},
          {"way.x", metres},
          {"way.y", metres},
          {"way.floor", floors},
          {"findings.score", std::nullopt},
          {"mind_edition", std::nullopt},
          {"vantage", std::nullopt},
          {"explored.block", std::nullopt},
          {"explored.tiles", std::nullopt}};
}

// Whether an entity can have a component.
using Bears = bool (*)(const World&, EntityId, const Store&);

bool is_the_world(const World&, EntityId id, const Store&) { return id == the_world; }
bool is_an_entity(const World&, EntityId id, const Store&) { return id != the_world; }

bool starts_with_it(const World& world, EntityId id, const Store& store) {
  return world.type_of(id).starts_with(&store);
}

template <class Part>
bool has_part(const World& world, EntityId id, const Store&) {
  return world.part<Part>(id) != nullptr;
}

template <class Component>
bool starts_with(const World& world, EntityId id, const Store&) {
  return starts_with_it(world, id, world.store_of<Component>());
}

bool are_paired(const World& world, EntityId who, EntityId object) {
  const auto* operating = world.find<Operating>(who);
  const auto* operated = world.find<Operated>(object);
  return operating != nullptr && operated != nullptr && operating->object == object &&
         operated->by == who && world.part<SlotPlans>(object) != nullptr;
}

bool operates(const World& world, EntityId id, const Store&) {
  return are_paired(world, id, world.get<Operating>(id).object);
}

bool is_operated(const World& world, EntityId id, const Store&) {
  return are_paired(world, world.get<Operated>(id).by, id);
}

// One that its object has no plan for goes when it is woken.
bool is_a_slot(const World& world, EntityId id, const Store&) {
  if (world.type_of(id).name != "base:slot") return false;
  const SlotOf own = world.get<SlotOf>(id);
  const auto slots = slots_of(world, own.object);
  const auto listed = std::ranges::find_if(slots, [&](SlotEntry entry) {
    const auto* of = world.find<SlotOf>(entry.slot);
    return of != nullptr && of->object == own.object && of->number == own.number;
  });
  return plan_of(world, id) == nullptr || (listed != slots.end() && listed->slot == id);
}

bool is_claimable(const World& world, EntityId id, const Store&) { return world.has<SlotOf>(id); }

// Each component by one of its fields. Those that are not listed are harmless anywhere.
std::vector<std::pair<Bears, std::vector<std::string_view>>> bearers() {
  return {{starts_with_it,
           {"loaded", "health", "selected", "speed", "solid", "stock", "durability", "rounds",
            "reserve"}},
          {is_the_world, {"run", "won_by"}},
          {is_an_entity,
           {"name", "input_aim", "respawn_at", "browsing", "steps", "early_press", "scripts"}},
          {starts_with<Player>, {"away", "identity"}},
          {starts_with<Walker>, {"claimed"}},
          {has_part<Item>, {"thrown_at"}},
          {has_part<Brain>, {"awake_until"}},
          {has_part<SlotPlans>, {"own_slots"}},
          {operates, {"operating"}},
          {is_operated, {"operator"}},
          {is_a_slot, {"slot_number"}},
          {is_claimable, {"claimant"}}};
}

const Store& store_with(const World& world, std::string_view field) {
  const auto store = std::ranges::find_if(world.stores(), [&](const Store* other) {
    return std::ranges::count(other->fields(), field, &Field::name) > 0;
  });
  PATINA_ASSERT(store != world.stores().end());
  return **store;
}

void remove_strays(World& world) {
  for (const auto& [bears, names] : bearers()) {
    for (const std::string_view name : names) {
      const Store& store = store_with(world, name);
      for (const EntityId id : std::vector(store.ids().begin(), store.ids().end())) {
        if (!bears(world, id, store)) world.assign(store, id, nullptr);
      }
    }
  }
}

class Limiter {
 public:
  void limit(World& world, const Store& store) {
    const std::vector<Limit> limits = limits_of(store.fields(), "");
    const bool is_pouch = &store == &world.store_of<Pouch>();
    Bundle values;
    for (const EntityId id : store.ids()) {
      const std::size_t before = changes_;
      values.clear();
      store.pack(id, Audience::server, values);
      for (const Limit& field : limits) limit(field, values);
      if (store.is_open()) limit_all(values, is_pouch ? std::optional(pouch_range) : std::nullopt);
      if (changes_ > before) world.assign(store, id, &values);
    }
  }

  [[nodiscard]] std::size_t changes() const { return changes_; }

 private:
  static constexpr Range pouch_range{0, Pouch::max_rounds};

  struct Limit {
    Key key{};
    std::optional<Range> range{};
    std::vector<Limit> elements{};
  };

  [[nodiscard]] std::vector<Limit> limits_of(const Fields& fields, const std::string& list) const {
    std::vector<Limit> limits;
    for (const Field& field : fields) {
      const std::string name = list + std::string(field.name);
      const auto narrower = ranges_.find(name);
      limits.push_back({field.key, narrower != ranges_.end() ? narrower->second : any_number});
      if (field.elements != nullptr)
        limits.back().elements = limits_of(field.elements(), name + ".");
    }
    return limits;
  }

  void limit_all(Bundle& values, std::optional<Range> range) {
    const Bundle given = values;
    for (const Bundle::Entry& entry : given.entries()) limit({entry.key, range}, values);
  }

  void limit(const Limit& field, Bundle& values) {
    const Value* given = values.find(field.key);
    // Only counts have ranges that leave out zero.
    Value value = given != nullptr ? *given : Value{std::int64_t{0}};
    const std::size_t before = changes_;
    std::visit([&](auto& held) { limit(field, held); }, value);
    if (changes_ == before) return;
    is_zero(value) ? values.erase(field.key) : values.set(field.key, std::move(value));
  }

  template <class Number>
  void limit(const Limit& field, Number& number) {
    if (!field.range) return;
    replace(number, std::clamp(number, static_cast<Number>(field.range->min),
                               static_cast<Number>(field.range->max)));
  }
  void limit(const Limit&, bool&) {}
  // The world has no place, which whatever follows a reference expects.
  void limit(const Limit& field, EntityId& id) {
    if (field.range && id == the_world) replace(id, EntityId::none);
  }
  // Clients refuse any other.
  void limit(const Limit&, std::string& text) {
    if (text.size() <= Bundle::max_text_bytes && is_utf8(text)) return;
    replace(text, std::string(truncated(printable(text), Bundle::max_text_bytes)));
  }
  void limit(const Limit& field, std::vector<Bundle>& list) {
    for (Bundle& element : list) {
      for (const Limit& part : field.elements) limit(part, element);
    }
  }

  template <class Kind>
  void replace(Kind& value, Kind limited) {
    if (value != limited) ++changes_;
    value = std::move(limited);
  }

  std::map<std::string_view, std::optional<Range>> ranges_ = narrower_ranges();
  std::size_t changes_ = 0;
};

}  // namespace

std::size_t repair_components(World& world) {
  remove_strays(world);
  Limiter limiter;
  for (const Store* store : world.stores()) limiter.limit(world, *store);
  return limiter.changes();
}

}  // namespace patina
