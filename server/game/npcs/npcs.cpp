#include "server/game/npcs/npcs.hpp"

#include <algorithm>
#include <utility>

#include "server/game/audits.hpp"
#include "server/game/control/control.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/level_shift.hpp"
#include "server/game/npcs/each_npc.hpp"
#include "server/game/npcs/perception.hpp"
#include "server/game/npcs/queries.hpp"
#include "server/game/npcs/separation.hpp"
#include "server/game/npcs/steering.hpp"
#include "server/game/npcs/thinking.hpp"
#include "server/game/npcs/waking.hpp"
#include "server/game/npcs/words.hpp"
#include "server/game/pickups/pickups.hpp"
#include "server/game/properties.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// An NPC walks in every tick, and thinks this often. In every other thought it also looks around,
// and reconsiders.
constexpr double thought_seconds = 0.1;

Input have_thought(World& world, EntityId npc, const Ground& place, bool looks) {
  Agent agent{world,
              npc,
              place,
              *world.part<Brain>(npc),
              world.write<Mind>(npc),
              world.write<Steering>(npc),
              {.aim = place.facing}};
  agent.steering.aims = false;
  agent.steering.held = 0;
  if (looks) look_for_enemies(agent);
  recall_enemy(agent);
  think(agent, looks);
  if (!agent.walks) {
    agent.steering.way.clear();
    agent.steering.checked = Tick::never;
    agent.steering.has_replanned = false;
  }
  return agent.input;
}

void act(World& world) {
  std::vector<EntityId> npcs = world.all_with<Awake>();
  if (npcs.empty()) return;
  // Another comes first in each tick, so that the budget for paths starves nobody.
  const auto first = static_cast<std::ptrdiff_t>(world.random().below(npcs.size()));
  std::rotate(npcs.begin(), npcs.begin() + first, npcs.end());
  world.write_resource<PathSearches>().tiles_this_tick = 0;
  const auto period = static_cast<std::uint64_t>(world.rate().ticks(thought_seconds));
  std::vector<Intent>& intents = world.write_resource<Intents>().list;
  const auto beat_of = [&](EntityId npc) {
    return index_of(npc) + static_cast<std::uint64_t>(world.now());
  };
  const auto thinks = [&](EntityId npc) { return beat_of(npc) % period == 0; };
  each_npc(world, npcs, thinks, [&](EntityId npc) {
    if (world.has<Inert>(npc) || world.has<ConsoleInput>(npc)) return;
    const Ground place = whereabouts(world, npc);
    Input input = thinks(npc) ? have_thought(world, npc, place, beat_of(npc) / period % 2 == 0)
                              : Input{.aim = place.facing};
    steer(world, npc, place, input);
    if (input != Input{.aim = place.facing}) intents.push_back({npc, input});
  });
}

void follow_release(World& world, const ClaimEvent& event) {
  const auto* mind = world.find<Mind>(event.claimant);
  if (event.claimed || mind == nullptr || claimant_of(world, event.slot) == event.claimant) return;
  const auto step = std::ranges::find(mind->branch, event.slot, &Mind::Step::claim);
  if (step != mind->branch.end())
    interrupt(world, event.claimant, static_cast<std::size_t>(step - mind->branch.begin()));
}

// A save may hold any numbers.
bool fits_the_trees(const World& world, const Mind& mind) {
  const std::vector<TreeNode>& nodes = world.resource<Trees>().nodes;
  const auto is_a_step = [&](const Mind::Step& step) {
    if (step.node >= nodes.size()) return false;
    const TreeNode& node = nodes[step.node];
    return node.kind == TreeNode::Kind::task || step.child <= node.children.size();
  };
  const auto is_of_a_query = [&](const Mind::Finding& finding) {
    return finding.query < query_count(world);
  };
  return mind.branch.size() <= Trees::max_depth && std::ranges::all_of(mind.branch, is_a_step) &&
         std::ranges::all_of(mind.findings, is_of_a_query);
}

// A rebuilt NPC goes on where it was, unless its trees have changed or its claims are lost.
void come_to_life(World& world, const Spawned& spawned) {
  const EntityId npc = spawned.id;
  if (world.part<Brain>(npc) == nullptr) {
    if (!world.has<Mind>(npc)) return;
    interrupt(world, npc, 0);
    world.remove<Mind>(npc);
    world.remove<Steering>(npc);
    return world.remove<Awake>(npc);
  }
  const bool is_new = !world.has<Mind>(npc);
  Mind& mind = world.write<Mind>(npc);
  world.write<Steering>(npc);
  if (is_new) set_home(mind, whereabouts(world, npc));
  const std::uint64_t edition = world.resource<Trees>().edition;
  const auto is_lost = [&](const Mind::Step& step) {
    return step.claim != EntityId::none && claimant_of(world, step.claim) != npc;
  };
  if (std::exchange(mind.edition, edition) != edition || !fits_the_trees(world, mind) ||
      std::ranges::any_of(mind.branch, is_lost)) {
    mind.findings.clear();
    interrupt(world, npc, 0);
  }
  if (is_new) wake(world, npc);
  set_collecting(world, npc, world.has<Awake>(npc));
}

void settle_anew(World& world, const Teleported& event) {
  if (!world.has<Mind>(event.id)) return;
  set_home(world.write<Mind>(event.id), whereabouts(world, event.id));
  world.write<Steering>(event.id) = {};
  wake(world, event.id);
}

void follow_levels(World& world, const Inherited& /*from*/) {
  const auto& shift = world.resource<LevelShift>();
  if (!shift.moves_anything()) return;
  for (const EntityId npc : world.all_with<Mind>()) {
    Mind& mind = world.write<Mind>(npc);
    Steering& steering = world.write<Steering>(npc);
    int floor = mind.home_floor;
    if (steering.checked != Tick::never) shift.apply(steering.checked_x, floor);
    shift.apply(mind.home_x, mind.home_floor);
    for (Steering::Corner& corner : steering.way) shift.apply(corner.x, corner.floor);
  }
}

void take_offence(World& world, const Hurt& hurt) {
  if (!world.has<Mind>(hurt.id)) return;
  wake(world, hurt.id);
  if (is_hostile(world, hurt.id, hurt.attacker))
    notice(world.write<Mind>(hurt.id), hurt.attacker, world.now());
}

void audit_minds(const World& world, Faults& faults) {
  for (const EntityId npc : world.all_with<Mind>()) {
    std::vector<EntityId> in_branch;
    for (const Mind::Step& step : world.get<Mind>(npc).branch) {
      if (step.claim != EntityId::none) in_branch.push_back(step.claim);
    }
    std::vector<EntityId> held;
    for (const auto [slot] : claims_of(world, npc)) {
      if (world.has<Claim>(slot) && world.get<Claim>(slot).lifetime == ClaimLifetime::branch)
        held.push_back(slot);
    }
    if (held != in_branch)
      faults.push_back(fmt::format("the claims of {} are not those of its branch", raw(npc)));
  }
}

void describe_npc(const World& world, EntityId npc, Details& details) {
  const auto* mind = world.find<Mind>(npc);
  if (mind == nullptr) return;
  const auto& trees = world.resource<Trees>();
  std::vector<std::string> branch;
  std::vector<std::string> sockets;
  for (const Mind::Step& step : mind->branch) {
    const TreeNode& node = trees.nodes[step.node];
    branch.push_back(step.node < trees.names.size() ? trees.names[step.node] + ": " + node.label
                                                    : node.label);
    if (node.kind != TreeNode::Kind::socket) continue;
    const auto tree = plugged_tree(world, *world.part<Brain>(npc),
                                   std::span(mind->branch).first(branch.size()), node.socket);
    if (tree) sockets.push_back(fmt::format("{}: {}", node.socket, trees.names[*tree]));
  }
  details.emplace_back("branch", std::move(branch));
  details.emplace_back("sockets", std::move(sockets));
  details.emplace_back("queries", describe_findings(world, *mind));
}

void read_brain(Setup& setup, Type& type, const Reader& reader) {
  if (!setup.lists(type, "walker")) return reader.reject("needs a 'walker' part");
  const Directory& trees = setup.content.directory("tree");
  const TickRate rate = setup.world.rate();
  Brain& brain = type.parts.emplace<Brain>(reader["tree"].reference(trees).value_or(0));
  for (const Reader& enemy : reader["enemies"].list())
    brain.enemies.push_back(setup.type_named(enemy));
  brain.memory_ticks =
      rate.ticks(reader["memory"].number({2 * thought_seconds, duration_range.max}, 4));
  brain.reaction_ticks = rate.ticks(reader["reaction"].number(duration_range, 0.4));
  brain.aim_error_degrees = reader["aim_error"].number({0, 180}, 0);
  brain.spacing = reader["spacing"].number({0, Brain::max_spacing}, 0);
  for (const auto& [socket, tree] : reader["sockets"].members()) {
    if (tree) brain.sockets[lower_case(socket)] = tree.reference(trees).value_or(0);
  }
}

}  // namespace

void add_npcs(Setup& setup) {
  World& world = setup.world;
  world.declare<Mind>(is_not_the_world);
  world.declare<Steering>();
  world.add_resource<PathSearches>();
  add_waking(setup);
  add_queries(setup);
  add_trees(setup);
  add_common_words(world.write_resource<TreeWords>());
  world.observe<Inherited>(follow_levels);
  world.observe<Spawned>(come_to_life);
  world.observe<Teleported>(settle_anew);
  world.observe<Hurt>(take_offence);
  world.observe<ClaimEvent>(follow_release);
  world.observe<Died>([](World& changed, const Died& death) {
    if (changed.has<Mind>(death.id)) interrupt(changed, death.id, 0);
  });
  add_audit(world, audit_minds);
  world.write_resource<Properties>().describers.push_back(describe_npc);
  add_property(world, "awake", {[](const World& seen, EntityId id) -> std::optional<Value> {
                 if (!seen.has<Mind>(id)) return std::nullopt;
                 return seen.has<Awake>(id);
               }});
  setup.each_part("brain", [&](Type& type, const Reader& part) { read_brain(setup, type, part); });
  setup.update.add({.name = "npcs.act",
                    .sets = {sets::control},
                    .after = {"npcs.wake"},
                    .before = {"control.puppets"},
                    .run_alone = act});
  add_separation(setup);
}

}  // namespace patina
