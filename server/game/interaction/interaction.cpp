#include "server/game/interaction/interaction.hpp"

#include <set>

#include "common/text.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/interaction/interactive.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/pickups/pads.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/bodies.hpp"

namespace patina {
namespace {

// Of things that are about equally well aimed at, the nearer is meant.
constexpr double aim_step_degrees = 15;

// A part of the characters that work what they face. Others work the nearest thing.
struct FacingCone {
  double half_degrees = 0;
};

enum class Priority : std::uint8_t { faced, stood_on, other };

// Something in range of a character's interact key. The least comes first.
struct Candidate {
  Priority priority = Priority::other;
  int aim_steps = 0;
  std::int64_t nanometres = 0;  // Whole, so that rounding does not decide between equals.
  bool yields = false;          // An object does, to an item that lies on it.
  EntityId target{};

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

struct Candidates {
  std::vector<Candidate> list;
  std::size_t searched = 0;
};

// As opposed to an item, which is taken.
bool is_worked(const World& world, EntityId who, EntityId target) {
  return world.part<Interactive>(target) != nullptr ||
         (has_verbs(world, target) && world.has<Player>(who));
}

// What lies at one's feet is never faced. So an item that was just put down in a swap does not hide
// the door behind it.
void rank_by_facing(const World& world, EntityId who, Vec2 point, Candidate& candidate) {
  const Ground& from = *on_ground(world, who);
  const EntityId target = candidate.target;
  const bool is_object = is_worked(world, who, target);
  const auto* body = world.part<Body>(who);
  const double metres = distance(from.at, point);
  if (!is_solid(world, target) && metres <= (body != nullptr ? body->half.x : 0)) {
    if (is_object) candidate.priority = Priority::stood_on;
    return;
  }
  const Vec2 ahead = from.facing.direction();
  const bool is_in_line =
      world.has<Barrier>(target) &&
      outline_of(world, target).sweep(from.at, from.at + ahead * (metres + Body::max_side_metres));
  const double turn = Angle::toward(point - from.at).degrees() - from.facing.degrees();
  const double degrees = is_in_line ? 0 : std::abs(std::remainder(turn, 360.0));
  if (degrees > world.part<FacingCone>(who)->half_degrees) return;
  candidate.priority = Priority::faced;
  candidate.aim_steps = static_cast<int>(degrees / aim_step_degrees);
  candidate.yields = is_object;
}

// In no order, and some may be behind a wall. With a `focus`, only that.
Candidates find_candidates(const World& world, EntityId who, EntityId focus) {
  Candidates found;
  const Ground* from = on_ground(world, who);
  if (!can_collect(world, who) || from == nullptr || world.has<Inert>(who)) return found;
  const double reach = reach_of(world, who);
  const bool by_facing = world.part<FacingCone>(who) != nullptr;
  const double sought = reach + world.resource<Bodies>().boxes.widest_half;
  world.resource<Grid>().each_near(from->at, sought, [&](EntityId id) {
    ++found.searched;
    if (id == who || (focus != EntityId::none && id != focus)) return;
    if (world.part<Item>(id) == nullptr && world.part<Pad>(id) == nullptr &&
        !is_worked(world, who, id)) {
      return;
    }
    Ground to = *on_ground(world, id);
    if (world.has<Barrier>(id)) to.at = outline_of(world, id).nearest_to(from->at);
    if (!within_range(*from, to, reach)) return;
    Candidate candidate{.nanometres = std::llround(distance(from->at, to.at) * 1e9), .target = id};
    if (by_facing) rank_by_facing(world, who, to.at, candidate);
    found.list.push_back(candidate);
  });
  return found;
}

bool can_reach(const World& world, EntityId who, EntityId target) {
  return reach_to(world, *on_ground(world, who), target, reach_of(world, who)).has_value();
}

// The press and its preview both choose with this, so they agree.
std::optional<Candidate> choose(const World& world, EntityId who, std::vector<Candidate> list) {
  std::ranges::make_heap(list, std::greater{});
  for (; !list.empty(); list.pop_back()) {
    std::ranges::pop_heap(list, std::greater{});
    const EntityId target = list.back().target;
    if ((is_worked(world, who, target) || plan_taking(world, who, target)) &&
        can_reach(world, who, target)) {
      return list.back();
    }
  }
  return std::nullopt;
}

// Of two who want one item in the same tick, the nearer gets it.
struct Attempt {
  std::int64_t nanometres = 0;
  EntityId who{};
  EntityId target{};

  friend auto operator<=>(const Attempt&, const Attempt&) = default;
};

// One who works what it faces tries only that, and so never does other than it was told.
void add_attempts(const World& world, const Intent& intent, std::vector<Attempt>& attempts) {
  const EntityId who = intent.who;
  std::vector<Candidate> list = find_candidates(world, who, intent.input.focus).list;
  if (world.part<FacingCone>(who) != nullptr) {
    if (const auto chosen = choose(world, who, std::move(list)))
      attempts.push_back({chosen->nanometres, who, chosen->target});
    return;
  }
  for (const Candidate& candidate : list) {
    if (can_reach(world, who, candidate.target))
      attempts.push_back({candidate.nanometres, who, candidate.target});
  }
}

void interact(World& world) {
  std::vector<Attempt> attempts;
  for (const Intent& intent : world.resource<Intents>().list) {
    if (intent.input.pressed.has(Button::interact)) add_attempts(world, intent, attempts);
  }
  std::ranges::sort(attempts);
  std::set<EntityId> served;
  for (const auto& [nanometres, who, target] : attempts) {
    // An earlier verb may have done anything.
    if (served.contains(who) || on_ground(world, who) == nullptr || !world.alive(target)) continue;
    const bool is_object = is_worked(world, who, target);
    if (is_object) explain_failure(world, who, interact_with(world, who, target));
    if (is_object || take_by_hand(world, who, target)) served.insert(who);
  }
}

Result<std::string> describe_target(const World& world, EntityId who, EntityId target) {
  if (is_worked(world, who, target)) return describe_interaction(world, who, target);
  const auto [type, put_down] = plan_taking(world, who, target).value();
  const std::string& label =
      world.type_of(target).id == type ? label_of(world, target) : label_of(world, type);
  if (put_down == EntityId::none) return "take " + label;
  return fmt::format("swap {} for {}", label_of(world, put_down), label);
}

}  // namespace

void make_interactive(Setup& setup, Type& type, std::string verb, Interaction act,
                      DescribeInteraction describe) {
  if (setup.section_of(type) != "object" || type.part<Interactive>() != nullptr) {
    setup.content.read(setup.content.all("type")[raw(type.id)])
        .reject("only an object can be worked with the interact key, and in one way");
  }
  type.parts.emplace<Interactive>(act, describe);
  setup.look(type).verb = std::move(verb);
}

bool is_interactive(const Type& type) { return type.part<Interactive>() != nullptr; }

bool is_in_reach(const World& world, EntityId who, EntityId id) {
  return on_ground(world, id) != nullptr && !world.has<Away>(id) && can_collect(world, who) &&
         reach_to(world, whereabouts(world, who), id, reach_of(world, who));
}

std::string noun_for(const World& world, EntityId id) { return lower_case(label_of(world, id)); }

InteractionPreview preview_interaction(const World& world, EntityId who) {
  Candidates found = find_candidates(world, who, EntityId::none);
  const auto chosen = choose(world, who, std::move(found.list));
  if (!chosen) return {.searched = found.searched};
  const Result<std::string> text = describe_target(world, who, chosen->target);
  return {chosen->target, text ? *text : text.error(), text.has_value(), found.searched};
}

void add_interaction(Setup& setup) {
  setup.each_part("collector", [](Type& type, const Reader& reader) {
    if (reader["facing"]) type.parts.emplace<FacingCone>(reader["facing"].number({0, 180}));
  });
  setup.update.add({.name = "pickups.interact",
                    .sets = {sets::inputs},
                    .after = {"hands.drop"},
                    .before = {"use.press"},
                    .run_alone = interact});
}

}  // namespace patina
