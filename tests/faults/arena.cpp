#include "tests/faults/arena.hpp"

#include <array>

#include <fmt/ranges.h>

#include "server/game/audits.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/bodies.hpp"
#include "tests/faults/goods.hpp"
#include "tests/faults/interface_pack.hpp"
#include "tests/faults/mod_state.hpp"

namespace patina {
namespace {

constexpr std::array treasure_types{"old_magnum", "old_rifle", "old_bat", "old_sword", "old_bag"};
constexpr std::array passing_types{"banana", "grenade", "ammo_9mm", "plank"};
constexpr std::size_t max_passing = 30;
constexpr std::size_t max_npcs = 5;
constexpr std::size_t max_pads = 3;

constexpr const char* arena_content = R"(
  [patch."base:player"]
  view = 10
  equipment = ["body", "back"]
  carry_capacity = 25
  collector = { reach = 2 }
  trade = { range = 16 }
  [item.old_magnum]
  extends = "base:magnum"
  components = { Past = {} }
  [item.old_rifle]
  extends = "base:rifle"
  [item.old_bat]
  extends = "base:bat"
  [item.old_sword]
  extends = "base:shiny_sword"
  [object.snack_pad]
  extends = "base:banana_pad"
  [item.old_bag]
  inventory = { slots = 2 }
  [map.arena]
  floors = 2
  walls = [{ x = 20, y = 34, width = 8, height = 1 }]
  paint = [{ tile = "low_wall", x = 4, y = 34, width = 14 }]
  starts = [{ x = 4, y = 4, width = 40, height = 26 }]
  litter = { after = 8, warning = 3, condition = "crumbling" }
  fixtures = { return_after = 5 }
)";

constexpr const char* arena_script = R"(
  local Past = patina.component("Past", { hands = 0, last = patina.nobody })
  local Tally = patina.resource("Tally", { moves = 0 })
  function on_script_loaded()
    patina.on("picked_up", function(item, holder)
      Tally:of().moves = Tally:of().moves + 1
      local past = Past:of(item)
      if past then past.hands, past.last = past.hands + 1, holder end
    end)
    patina.veto("dropped", function() return patina.tick() % 7 == 0 end)
  end
)";

}  // namespace

bool is_treasure(const Type& type) { return type.name.starts_with("arena:old_"); }

Arena::Arena(std::uint64_t seed, Plant plant)
    : seed_(seed), plant_(plant), random_(mix(seed, "arena")) {
  pack_.write("pack.toml", "name = \"arena\"\n");
  write_pack(false);
}

// Each edit lists the map's spawns in another order, moves and renames the table, has more or fewer
// of the pads, and may make the map wider.
void Arena::write_pack(bool broken) {
  std::vector<std::string> spawns{
      fmt::format("{{ type = 'table', at = [1{0}.5, 12.5], fields.label = 'No. {0}' }}",
                  random_.below(3)),
      "{ type = 'door', at = [30.5, 20.5] }"};
  for (std::uint64_t count = 1 + random_.below(max_pads); count > 0; --count)
    spawns.push_back(fmt::format("{{ type = 'snack_pad', at = [{}.5, 16.5] }}", 10 * count));
  std::swap(spawns.front(), spawns[random_.below(spawns.size())]);
  std::string extra_content =
      fmt::format("size = [{}, 40]\nspawns = [{}]\n[patch.old_rifle.gun]\ncooldown = 0.{}\n",
                  48 + std::min(edition_ / 2, 32), fmt::join(spawns, ", "), 2 + random_.below(7));
  std::string extra_script;
  for (std::uint64_t count = random_.below(3); count > 0; --count) {
    extra_content += fmt::format("[item.a{0}]\n[condition.a{0}]\n[projectile.a{0}]\n", count);
    extra_script += fmt::format("patina.component('A{}', {{ unused = 1 }})\n", count);
  }
  if (!broken && edition_ > 0) cramped_ = random_.chance(0.3);
  extra_content += mod_state_content(++edition_) + goods_content(cramped_) + interface_content;
  extra_script += mod_state_script() + goods_script() + interface_script;
  pack_.write("arena.toml", arena_content + extra_content);
  pack_.write("main.lua", extra_script + arena_script + (broken ? "end" : ""));
}

SimOptions Arena::options(const std::function<void(const World&)>& on_loaded) const {
  const auto feature = [bug = plant_, on_loaded](Setup& setup) {
    plant(setup, bug);
    setup.world.observe<Inherited>([on_loaded](World& world, const Inherited& from) {
      if (from.earlier == nullptr) on_loaded(world);
    });
  };
  return {.packs = {pack_.path()},
          .map = "arena",
          .seed = seed_,
          .keeps_ledger = true,
          .features = {feature}};
}

std::string Arena::spot() {
  const double x = random_.between(1, 47);
  return fmt::format("{:.2f} {:.2f}", x, random_.between(1, 33));
}

void Arena::populate(Simulation& simulation) {
  for (std::size_t count = 0; count < treasure_count; ++count)
    simulation.command(
        fmt::format("spawn {} {}", treasure_types[count % treasure_types.size()], spot()));
  treasures_ = simulation.world().entities().all();
  std::erase_if(treasures_,
                [&](EntityId id) { return !is_treasure(simulation.world().type_of(id)); });
  PATINA_ASSERT(treasures_.size() == treasure_count);
  for (const char* type : {"chest", "chest", "chair", "turret", "ammo_crate", "guard", "goblin"})
    PATINA_ASSERT(simulation.command(fmt::format("spawn {} {}", type, spot()))->ok);
  furnish(simulation, random_);
}

void Arena::meddle(Simulation& simulation) {
  const World& world = simulation.world();
  const auto any_of = [this](const auto& list) { return list[random_.below(list.size())]; };
  std::vector<EntityId> passing = world.entities().all();
  std::erase_if(passing, [&](EntityId id) {
    return world.part<Item>(id) == nullptr || !world.type_of(id).name.starts_with("base:");
  });
  const std::vector<EntityId> players = world.all_with<Identity>();
  const auto treasure = raw(any_of(treasures_));
  const std::string place = spot();
  const std::uint64_t choice = random_.below(100);
  if (passing.size() >= max_passing || (choice < 25 && !passing.empty())) {
    simulation.command(fmt::format("despawn {}", raw(any_of(passing))));
  } else if (choice < 28) {
    for (const EntityId id : world.entities().all()) {
      if (world.type_of(id).name == (choice % 2 == 0 ? "base:table" : "base:door"))
        simulation.command(fmt::format("set {} health 0", raw(id)));
    }
  } else if (choice < 55) {
    simulation.command(fmt::format("spawn {} {}", any_of(passing_types), place));
  } else if (choice < 58) {
    const std::vector<EntityId> solids = world.all_with<Barrier>();
    if (!solids.empty()) {
      const Vec2 at = whereabouts(world, any_of(players.empty() ? treasures_ : players)).at;
      simulation.command(fmt::format("teleport {} {} {}", raw(any_of(solids)), at.x, at.y));
    }
  } else if (choice < 61 && !players.empty()) {
    const auto team = random_.below(4);
    simulation.command(fmt::format("set {} team t{}", raw(any_of(players)), team));
  } else if (choice < 70) {
    simulation.command(fmt::format("teleport {} {}", treasure, place));
  } else if (choice < 80) {
    simulation.command(fmt::format("give {} banana", treasure));
  } else if (choice < 81) {
    simulation.command(random_.chance(0.5) ? "prune guests 0" : "prune all 0.0001");
  } else if (choice < 88) {
    simulation.command(fmt::format("condition {} rusty off", treasure));
  } else if (choice < 90 || players.empty()) {
    if (world.store_of<Mind>().ids().size() < max_npcs) simulation.command("spawn goblin " + place);
  } else if (const auto player = raw(any_of(players)); choice < 97) {
    simulation.command(fmt::format("set {} pouch.9mm 20", player));
  } else {
    simulation.command(fmt::format("{} {}", choice < 99 ? "kick" : "despawn", player));
  }
}

Result<> Arena::rewrite(Simulation& simulation) {
  if (random_.chance(0.25)) {
    write_pack(true);
    if (simulation.reload()) return fail("a mod with a syntax error was reloaded");
  }
  write_pack(false);
  return simulation.reload();
}

Result<> Arena::check(const World& world) const {
  if (const Faults faults = audit(world); !faults.empty())
    return fail("{}", fmt::join(faults, "; "));
  PATINA_TRY(check_mod_state(world));
  std::size_t count = 0;
  for (const Type& type : world.types()) {
    const std::size_t instances = world.entities().count(type.id);
    count += is_treasure(type) ? instances : 0;
    const bool is_fixture = type.name == "base:table" || type.name == "base:door";
    if ((is_fixture && instances > 1) || (type.name == "arena:snack_pad" && instances > max_pads))
      return fail("the map has spawned {} of {}", instances, type.name);
  }
  if (count != treasure_count)
    return fail("{} treasures, where there should be {}", count, treasure_count);
  for (const EntityId id : treasures_) {
    if (!world.alive(id) || !is_treasure(world.type_of(id)))
      return fail("treasure {} is lost", raw(id));
  }
  return {};
}

std::uint64_t digest_of(const World& world) {
  std::vector<std::uint64_t> names;
  for (const auto& [key, info] : world.keys().all()) {
    names.resize(raw(key) + std::size_t{1});
    names.back() = std::hash<std::string>()(info.name);
  }
  std::uint64_t digest = mix(static_cast<std::uint64_t>(world.now()), world.random_state());
  for (const Keepsake& keepsake : world.resource<Keepsakes>()) {
    if (keepsake.is_transient) continue;
    for (const Bundle& entry : keepsake.pack(world)) digest = mix(digest, hash_of(entry));
  }
  Bundle one;
  for (std::uint32_t place = 0; place < world.entities().indexes(); ++place) {
    const EntityId id = world.entities().id_at(place);
    digest = mix(digest, raw(id));
    if (!world.alive(id)) continue;
    digest = mix(digest, std::hash<std::string>()(world.type_of(id).name));
    const Bundle state = world.bundle(id, Audience::server);
    for (const auto& [key, value] : state.entries()) {
      one.set(Key{1}, value);
      digest += mix(names[raw(key)], hash_of(one));
    }
  }
  return digest;
}

}  // namespace patina
