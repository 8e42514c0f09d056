#include "server/mechanics/supplies/supplies.hpp"

#include "server/game/effects/effects.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/items/produced.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/properties.hpp"
#include "server/game/transactions/transaction.hpp"
#include "server/game/use/use.hpp"
#include "server/mechanics/pouch/pouch.hpp"

namespace patina {
namespace {

constexpr int max_durability = 1'000'000;

// A part.
struct Supply {
  int durability = 0;
  int wear = 0;  // With each use. With 0 it lasts for ever.
  Key pouch{};   // Of the rounds that it holds.
  GameEffects effects{};
};

struct Durability {
  int left = 0;

  static Fields fields() {
    return {field<&Durability::left>(13, "durability").within({1, any_count.max})};
  }
};

struct Boxed {
  int rounds = 0;

  static Fields fields() {
    return {field<&Boxed::rounds>(59, "rounds").within({0, Pouch::max_rounds}).settable()};
  }
};

// For each kind of round, the first supply that holds it. A dropped pouch becomes these.
struct Boxes {
  std::map<Key, TypeId> by_pouch_key;
};

// An even share for each use that is left, so the last use empties it.
int rounds_per_use(const World& world, EntityId item) {
  const auto* boxed = world.find<Boxed>(item);
  if (boxed == nullptr) return 0;
  const int wear = world.part<Supply>(item)->wear;
  const int uses = (world.get<Durability>(item).left + wear - 1) / wear;
  return (boxed->rounds + uses - 1) / uses;
}

bool can_use(const World& world, EntityId item) {
  // One that has hands of its own wields itself, on the ground.
  const EntityId user = holder_of(world.get<Place>(item).location);
  if (user == EntityId::none) return false;
  const Key key = world.part<Supply>(item)->pouch;
  return pouch_takes(world, user, key,
                     rounds_in_pouch(world, user, key) + rounds_per_use(world, item));
}

// The item is used up before its effects, so one that kills its user is not also dropped.
void consume(World& world, const ItemEvent& event) {
  const auto [kind, item, user] = event;
  const auto* supply = world.part<Supply>(item);
  if (kind != ItemEvent::Kind::used || supply == nullptr || equipped_by(world, user) != item ||
      !can_use(world, item)) {
    return;
  }
  const int rounds = rounds_per_use(world, item);
  set_rounds_in_pouch(world, user, supply->pouch,
                      rounds_in_pouch(world, user, supply->pouch) + rounds);
  if (world.get<Durability>(item).left > supply->wear) {
    if (rounds > 0) world.write<Boxed>(item).rounds -= rounds;
    world.write<Durability>(item).left -= supply->wear;
  } else if (quantity_of(world, item) == 1) {
    world.despawn(item);
  } else {
    std::ignore =
        transact(world, [&](Transaction& using_up) { return using_up.destroy(event.item, 1); });
  }
  bring_about(world, supply->effects, user, item);
}

// Rounds for which no box is defined stay in the pouch.
void drop_pouch(World& world, EntityId owner) {
  if (!world.has<Pouch>(owner)) return;
  for (const auto& [key, type] : world.resource<Boxes>().by_pouch_key) {
    const int rounds = rounds_in_pouch(world, owner, key);
    if (rounds == 0) continue;
    const auto box = spawn_at(world, type, whereabouts(world, owner));
    if (!box) continue;
    note_maker(world, *box, owner);
    world.raise(Produced{*box});
    world.write<Boxed>(*box).rounds = rounds;
    set_rounds_in_pouch(world, owner, key, 0);
  }
}

void read_supply(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() == nullptr) return reader.reject("only an item can be used up");
  Supply& supply = type.parts.emplace<Supply>();
  supply.durability = reader["durability"].whole(1, max_durability, 100);
  supply.wear =
      reader["wear"].whole(reader["effects"]["ammo"] ? 1 : 0, max_durability, supply.durability);
  const bool wears_slowly = supply.wear > 0 && supply.wear < supply.durability;
  const Reader effects = reader["effects"];
  read_game_effects(setup, effects, supply.effects);
  setup.world.starts_with(type, Durability{supply.durability});

  std::vector<Key>& counters = setup.look(type).counters;
  if (const Reader ammo = effects["ammo"]) {
    supply.pouch = pouch_key(
        setup, ammo["projectile"].reference(setup.content.directory("projectile")).value_or(0));
    setup.world.starts_with(type, Boxed{ammo["rounds"].whole(1, Pouch::max_rounds)});
    setup.world.write_resource<Boxes>().by_pouch_key.emplace(supply.pouch, type.id);
    counters.push_back(key_of<Boxed>());
  } else if (wears_slowly) {
    counters.push_back(key_of<Durability>());
  }
  make_usable(setup, type,
              {reader["cooldown"].number(interval_range, 0.5),
               reader["automatic"].flag(false),
               can_use,
               {},
               wears_slowly});
}

}  // namespace

void add_supplies(Setup& setup) {
  World& world = setup.world;
  world.declare<Durability>(starts_with_it);
  world.declare<Boxed>(starts_with_it);
  world.add_resource<Boxes>();
  // A box keeps count of its own rounds, so `read_supply` reads this one.
  declare_game_effect(setup, "ammo", [](const Reader&) { return GameEffect(); });
  world.observe<ItemEvent>(consume);
  world.observe<Died>([](World& changed, const Died& death) { drop_pouch(changed, death.id); });
  world.before_despawn(drop_pouch);
  setup.each_part("supply",
                  [&](Type& type, const Reader& part) { read_supply(setup, type, part); });
  add_property(world, "durability",
               number_property<&Durability::left>([](const World& seen, EntityId id) {
                 return Range{1, static_cast<double>(seen.part<Supply>(id)->durability)};
               }));
}

}  // namespace patina
