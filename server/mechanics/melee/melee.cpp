#include "server/mechanics/melee/melee.hpp"

#include "server/game/control/control.hpp"
#include "server/game/gear/gear.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/health/health.hpp"
#include "server/game/health/targets.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/use/use.hpp"

namespace patina {
namespace {

constexpr Range knockbacks{0, 20};

// A part.
struct Melee {
  double length = 0;  // From the middle of the body.
  double width = 0;
  DamageType type{};
};

// The point of the target that the swing touches, if it does.
std::optional<Vec2> touch(const Melee& melee, const Ground& from, const Outline& target) {
  const Vec2 ahead = from.facing.direction();
  const auto nearest_in_swing = [&](Vec2 point) {
    const Vec2 local = rotated(point - from.at, {ahead.x, -ahead.y});
    return from.at + rotated({std::clamp(local.x, 0.0, melee.length),
                              std::clamp(local.y, -melee.width / 2, melee.width / 2)},
                             ahead);
  };
  // After the target's near side, the nearest point of each shape to the other's, in turn. For a
  // disc the first is exact, and for a box they close in if the shapes meet.
  Vec2 point = target.nearest_to(from.at);
  for (int turn = 0; turn < 16; ++turn) {
    if (distance_squared(point, nearest_in_swing(point)) < 1e-6) return point;
    point = target.nearest_to(nearest_in_swing(turn == 0 ? target.centre : point));
  }
  return std::nullopt;
}

void swing(World& world, const ItemEvent& event) {
  const auto* melee = world.part<Melee>(event.item);
  if (event.kind != ItemEvent::Kind::used || melee == nullptr || !world.alive(event.holder)) return;
  const Ground from = whereabouts(world, event.holder);
  const double reach = melee->length + melee->width;
  const double damage = stat(world, event.holder, "damage") +
                        (event.item != event.holder ? stat(world, event.item, "damage") : 0);
  const double knockback = std::min(stat(world, event.item, "knockback"), knockbacks.max);
  const Surroundings near(world, from.at, reach);
  std::vector<Outline> targets;
  find_targets(world, from, reach, lag_of(world, event.holder), targets);
  for (const Outline& target : targets) {
    if (are_teammates(world, event.holder, target.id)) continue;
    const auto point = touch(*melee, from, target);
    if (target.id == event.holder || !point ||
        near.terrain().first_contact(from.at, *point, from.floor, target.id)) {
      continue;
    }
    harm(world, target.id,
         {damage, melee->type, event.holder, from.facing.direction() * knockback});
  }
}

void read_melee(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() == nullptr && type.part<Dexterity>() == nullptr) {
    return reader.reject("belongs on an item, or on a character with 'hands'");
  }
  Melee melee{1.5, 1.2, read_damage_type(reader["damage_type"], DamageType::blunt)};
  set_base(type, "knockback", reader["knockback"].number(knockbacks, 0));
  if (reader["size"]) {
    constexpr Range sides{0.05, 16};
    const auto size = reader["size"].tuple(2);
    melee.length = size[0].number(sides);
    melee.width = size[1].number(sides);
  }
  type.parts.emplace<Melee>(melee);
  set_base(type, "damage",
           reader["damage"].number(
               Health::amounts, type.part<Item>() != nullptr ? std::nullopt : std::optional(0.0)));
  make_usable(setup, type, {.cooldown_seconds = reader["cooldown"].number(interval_range, 0.5)});
}

}  // namespace

double melee_reach(const Scope& scope, EntityId weapon) {
  const auto* melee = scope.part<Melee>(weapon);
  return melee != nullptr ? melee->length : 0;
}

void add_melee(Setup& setup) {
  declare_stat(setup, "knockback", "m");
  pass_to_held_items(setup, {"damage", "knockback"});
  setup.world.observe<ItemEvent>(swing);
  setup.each_part("melee", [&](Type& type, const Reader& part) { read_melee(setup, type, part); });
}

}  // namespace patina
