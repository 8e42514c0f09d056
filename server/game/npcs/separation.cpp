#include "server/game/npcs/separation.hpp"

#include <algorithm>
#include <optional>

#include "common/space/movement.hpp"
#include "server/game/control/control.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/npcs/neighbours.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/walking/pose_history.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

// A smaller overlap is none, so that a group comes to rest.
constexpr double slack_metres = 0.01;
// Others queue behind one that stands this near to their enemy. They pass one that shoots from
// afar.
constexpr double close_combat_metres = 2.5;
// One that makes room while it is this near to its home has a new one.
constexpr double home_metres = 0.5;
// Each of these is in steps of its own walk, for one tick.
constexpr double max_push_steps = 1.5;
constexpr double max_braking_steps = 0.5;
// With more around it than can stand apart, an NPC is in a crush. Those take turns.
constexpr std::uint32_t max_uncrushed = 12;
constexpr std::size_t crushed_per_tick = 512;
constexpr std::size_t max_ticks_made_up = 4;

// What an NPC is doing, as far as giving way goes.
struct Conduct {
  bool stays = false;
  Vec2 heading{};     // Of length 1, or 0 while it stands.
  EntityId quarry{};  // The enemy that it is closing in on.
  double quarry_metres = 0;
  Vec2 to_quarry{};  // Of length 1.

  [[nodiscard]] bool walks() const { return heading != Vec2{}; }
};

struct Member {
  EntityId id{};
  double spacing = 0;
  std::optional<Conduct> conduct{};  // Once it overlaps another.
};

struct Push {
  std::uint32_t member = 0;
  Vec2 move{};
  bool queues = false;
  Ticks period = 1;  // Until its next turn.
};

// A resource, kept only for its memory.
struct Crowd {
  std::vector<Member> members;
  std::vector<Ground> places;  // Theirs.
  NeighbourGrid grid;
  std::vector<Push> pushes;
};

Conduct find_conduct(const World& world, EntityId npc, const Ground& place) {
  const std::span<const SlotEntry> claims = claims_of(world, npc);
  const auto is_there = [&](SlotEntry claim) { return is_at(world, npc, claim.slot); };
  if (world.has<ConsoleInput>(npc) || std::ranges::any_of(claims, is_there)) return {.stays = true};
  Conduct conduct;
  if (const auto& way = world.get<Steering>(npc).way; !way.empty())
    conduct.heading = normalised(way.back().at() - place.at);
  const EntityId enemy = world.get<Mind>(npc).enemy;
  if (const Ground* target = on_ground(world, enemy); target != nullptr && claims.empty()) {
    conduct.quarry_metres = distance(target->at, place.at);
    conduct.to_quarry = normalised(target->at - place.at);
    if (conduct.walks() || conduct.quarry_metres <= close_combat_metres) conduct.quarry = enemy;
  }
  return conduct;
}

const Conduct& conduct_of(const World& world, Crowd& crowd, std::uint32_t number) {
  Member& member = crowd.members[number];
  if (!member.conduct) member.conduct = find_conduct(world, member.id, crowd.places[number]);
  return *member.conduct;
}

// Two on one point part in opposite directions that follow from their ids.
Vec2 direction_apart(EntityId one, EntityId other) {
  const std::uint64_t hash = mix(raw(std::min(one, other)), raw(std::max(one, other)));
  const Vec2 direction = Angle{static_cast<std::uint16_t>(hash % Angle::full_turn)}.direction();
  return one < other ? direction : direction * -1;
}

// Without this, one that walks straight at another would be pushed straight back for ever.
Vec2 sidestep(Vec2 heading, Vec2 away) {
  const Vec2 right{heading.y, -heading.x};
  return right * (std::max(-dot(heading, away), 0.0) * (dot(right, away) >= 0 ? 0.5 : -0.5));
}

Vec2 at_most(Vec2 move, double metres) {
  return length(move) > metres ? normalised(move) * metres : move;
}

// `ticks` have passed since its last turn.
Push find_push(const World& world, Crowd& crowd, const NeighbourGrid::Neighbourhood& around,
               std::size_t ticks) {
  const Member& self = crowd.members[around.point];
  Push push{.member = around.point, .period = static_cast<Ticks>(ticks)};
  Vec2 passing;
  crowd.grid.each_neighbour(around, [&](std::uint32_t number) {
    const Member& other = crowd.members[number];
    const Vec2 gap = crowd.places[around.point].at - crowd.places[number].at;
    const double spacing = (self.spacing + other.spacing) / 2;
    if (dot(gap, gap) >= spacing * spacing) return;
    const double overlap = spacing - length(gap);
    if (overlap < slack_metres) return;
    const Conduct& own = conduct_of(world, crowd, around.point);
    if (own.stays) return;
    const Conduct& theirs = conduct_of(world, crowd, number);
    const Vec2 away = gap != Vec2{} ? normalised(gap) : direction_apart(self.id, other.id);
    const Vec2 clear = (away + sidestep(own.heading, away)) * overlap;
    if (own.quarry != EntityId::none && own.quarry == theirs.quarry) {
      if (std::pair{own.quarry_metres, self.id} > std::pair{theirs.quarry_metres, other.id}) {
        push.move = push.move + clear;
        push.queues = true;
      } else if (!own.walks() && theirs.walks()) {
        // It shifts around the enemy, or a third would stay wedged behind two for ever.
        push.move = push.move + (clear - own.to_quarry * dot(clear, own.to_quarry)) * 0.5;
      }
    } else if (own.walks()) {
      passing = passing + clear * (theirs.walks() ? 0.5 : 1);
    } else if (!theirs.walks()) {
      push.move = push.move + clear * (theirs.stays ? 1 : 0.5);
    }
  });
  if (push.move == Vec2{} && passing == Vec2{}) return push;

  const double step = world.get<Walker>(self.id).speed *
                      world.rate().seconds(static_cast<Ticks>(std::min(ticks, max_ticks_made_up)));
  const Vec2 heading = conduct_of(world, crowd, around.point).heading;
  const double along = dot(passing, heading);
  passing = at_most(passing - heading * along, step) +
            heading * std::max(along, -max_braking_steps * step);
  push.move = at_most(push.move + passing, (heading != Vec2{} ? max_push_steps : 1) * step);
  return push;
}

bool is_by_stairs_or_edge(const TileMap& map, const Ground& place, double radius) {
  for (int y = tile_of(place.at.y - radius); y <= tile_of(place.at.y + radius); ++y) {
    for (int x = tile_of(place.at.x - radius); x <= tile_of(place.at.x + radius); ++x) {
      const Tile tile = map.tile(x, y, place.floor);
      if (tile == Tile::air || tile == Tile::stairs_up || tile == Tile::stairs_down) return true;
    }
  }
  return false;
}

void step_aside(World& world, EntityId npc, const Ground& from, const Push& push) {
  // Waiting its turn is not being stuck.
  if (push.queues) world.write<Steering>(npc).checked = Tick::never;
  // Between its turns, nothing else would keep it from walking through those ahead.
  if (push.queues && push.period > 1)
    world.write<Steering>(npc).waits_until = world.now() + push.period + 1;
  const double radius = world.get<Walker>(npc).radius;
  const Surroundings near(world, from.at, radius + length(push.move));
  const Ground to = slide(near.terrain(), from, push.move, radius);
  if (to == from || to.floor != from.floor ||
      is_by_stairs_or_edge(world.resource<TileMap>(), to, radius)) {
    return;
  }
  world.write_resource<PoseHistory>().note_sidestep(npc, from, to);
  relocate(world, npc, to);
  // Or those that share a home would jostle for it for ever.
  const Mind& mind = world.get<Mind>(npc);
  if (mind.enemy == EntityId::none && world.get<Steering>(npc).way.empty() &&
      within_range(from, home_of(mind), home_metres)) {
    set_home(world.write<Mind>(npc), to);
  }
}

void gather(const World& world, Crowd& crowd) {
  crowd.members.clear();
  crowd.places.clear();
  double widest = 0;
  for (const EntityId npc : world.all_with<Awake>()) {
    const double spacing = world.part<Brain>(npc)->spacing;
    if (spacing == 0 || world.has<Inert>(npc)) continue;
    crowd.members.push_back({npc, spacing});
    crowd.places.push_back(*on_ground(world, npc));
    widest = std::max(widest, spacing);
  }
  crowd.grid.build(crowd.places, widest);
}

// All pushes are found before any is made, so the order of the NPCs favours none.
void separate(World& world) {
  if (world.store_of<Awake>().ids().size() < 2) return;
  auto& crowd = world.write_resource<Crowd>();
  gather(world, crowd);
  const auto is_crushed = [](const auto& around) { return around.population > max_uncrushed; };
  const auto crushed = std::ranges::count_if(crowd.grid.neighbourhoods(), is_crushed);
  const std::size_t period = 1 + static_cast<std::size_t>(crushed) / (crushed_per_tick + 1);
  crowd.pushes.clear();
  for (const NeighbourGrid::Neighbourhood& around : crowd.grid.neighbourhoods()) {
    const std::size_t ticks = is_crushed(around) ? period : 1;
    if (ticks > 1 && (around.point + static_cast<std::size_t>(raw(world.now()))) % ticks != 0)
      continue;
    const Push push = find_push(world, crowd, around, ticks);
    if (push.move != Vec2{}) crowd.pushes.push_back(push);
  }
  for (const Push& push : crowd.pushes)
    step_aside(world, crowd.members[push.member].id, crowd.places[push.member], push);
  if (!crowd.pushes.empty()) world.write_resource<PoseHistory>().end_tick();
}

}  // namespace

void add_separation(Setup& setup) {
  const auto keeps_apart = [](const Type& type) {
    return type.part<Brain>() != nullptr && type.part<Brain>()->spacing > 0;
  };
  if (std::ranges::none_of(setup.world.types(), keeps_apart)) return;
  setup.world.add_resource<Crowd>();
  setup.update.add({.name = "npcs.separate",
                    .sets = {sets::movement},
                    .after = {"walking.step"},
                    .run_alone = separate});
}

}  // namespace patina
