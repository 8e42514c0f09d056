#include <fmt/ranges.h>

#include "common/space/tile_map.hpp"
#include "common/text.hpp"
#include "server/ecs/schedule.hpp"
#include "server/game/audits.hpp"
#include "server/game/loot/tables.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/templates/templates.hpp"
#include "server/script/mods.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

constexpr std::size_t max_faults_shown = 20;
constexpr Ticks max_step_ticks = 100'000'000;

Ticks ticks_run(const World& world) { return raw(world.now()) - 1; }

Result<Json> run_audit(const World& world, Words& words) {
  PATINA_TRY(words.finish());
  Faults faults = audit(world);
  const std::size_t count = faults.size();
  if (count == 0) return Json{{"entities", world.entities().count()}};
  faults.resize(std::min(count, max_faults_shown));
  return fail("{} broken: {}", count, fmt::join(faults, "; "));
}

// As text, because most JSON readers would round a 64-bit number.
Result<Json> hash(const World& world, Words& words) {
  PATINA_TRY(words.finish());
  return fmt::format("{:016x}", world.hash());
}

Result<Json> schedule(const World& world, Words& words) {
  const auto wanted = words.keyword("NAME");
  PATINA_TRY(wanted);
  PATINA_TRY(words.finish());
  std::vector<std::string> names;
  for (const auto& [name, found] : world.resource<Schedules>()) {
    if (lower_case(name) == *wanted) return found.graph(name);
    names.push_back(name);
  }
  return fail("unknown schedule '{}': give {}", *wanted, fmt::join(names, ", "));
}

// It draws from a stream of its own, so it changes nothing.
Result<Json> roll(const World& world, Words& words) {
  constexpr std::int64_t max_draws = 10'000'000;
  const auto level = words.whole("LEVEL", 0, MapSize::max_floors - 1);
  PATINA_TRY(level);
  const auto draws = words.whole("N", 0, max_draws);
  PATINA_TRY(draws);
  PATINA_TRY(words.finish());
  const SpawnTable& table = spawn_table(world, static_cast<int>(*level));
  if (table.values().empty()) return fail("no template appears on level {}", *level);
  std::vector<std::int64_t> counts(world.types().size());
  Random random(mix(mix(world.seed(), static_cast<std::uint64_t>(world.now())),
                    static_cast<std::uint64_t>(*level)));
  for (std::int64_t draw = 0; draw < *draws; ++draw) ++counts[raw(*table.draw(random))];
  Json shares = Json::object();
  for (const TypeId type : table.values()) shares[world.type(type).name] = counts[raw(type)];
  return shares;
}

// Nor does this.
Result<Json> loot(const World& world, Words& words) {
  constexpr std::int64_t max_draws = 100'000'000;
  const auto table = words.keyword("TABLE").and_then(
      [&](const std::string& name) { return find_loot_table(world, name); });
  PATINA_TRY(table);
  const auto times = words.whole("N", 0, max_draws / most_draws(world, *table));
  PATINA_TRY(times);
  PATINA_TRY(words.finish());

  std::vector<std::int64_t> quantities(world.types().size());
  Random random(mix(mix(world.seed(), static_cast<std::uint64_t>(world.now())), raw(*table)));
  for (std::int64_t time = 0; time < *times; ++time) {
    for (const LootDraw& draw : draw_loot(world, *table, random))
      quantities[raw(draw.type)] += draw.quantity;
  }
  Json sums = Json::object();
  for (const TypeId type : types_in(world, *table))
    sums[world.type(type).name] = quantities[raw(type)];
  return sums;
}

Result<Json> mods(const World& world, Words& words) {
  PATINA_TRY(words.finish());
  Json all = Json::object();
  for (const ModReport& mod : report_on_mods(world)) {
    all[mod.name] = {{"memory_bytes", mod.memory_bytes},
                     {"calls", mod.calls},
                     {"errors", mod.errors},
                     {"warnings", mod.warnings}};
  }
  return all;
}

Result<Json> status(const World& world, Words& words) {
  PATINA_TRY(words.finish());
  return Json{{"tick", ticks_run(world)},
              {"tick_rate", world.rate().per_second},
              {"entities", world.entities().count()},
              {"timers", world.timers().waiting()},
              {"npcs_awake", world.all_with<Awake>().size()}};
}

}  // namespace

void add_world_commands(Console& console, const World& world) {
  const auto add = [&](const char* usage, const char* summary, auto handler) {
    console.add(usage, summary, std::bind_front(handler, std::cref(world)));
  };
  add("audit", "checks every invariant of items and places", run_audit);
  add("hash", "gives the world's hash", hash);
  add("roll LEVEL N", "draws N times from the templates of a level", roll);
  add("loot TABLE N", "draws N times from a loot table, and gives the sums", loot);
  add("schedule NAME", "gives a schedule's systems as a dot graph", schedule);
  add("mods", "gives each mod's memory, calls, errors and warnings", mods);
  add("status", "gives the tick, and counts of entities and timers", status);
}

std::vector<std::string> reserved_commands() {
  return {"audit",   "backup", "ban",  "condition", "count", "despawn",  "expect", "get",
          "give",    "hash",   "help", "history",   "input", "kick",     "mods",   "player",
          "players", "reload", "roll", "save",      "say",   "schedule", "set",    "show",
          "spawn",   "status", "step", "teleport",  "unban"};
}

void add_simulation_commands(Console& console, Simulation& simulation, bool manual_clock) {
  console.add("reload", "reads the packs again, and changes nothing if they have an error",
              [&simulation](Words& words) -> Result<Json> {
                PATINA_TRY(words.finish());
                PATINA_TRY(simulation.reload());
                return Json{{"warnings", simulation.warnings()}};
              });
  console.add("step TICKS", "runs that many ticks, in 'patina-server sim'",
              [&simulation, manual_clock](Words& words) -> Result<Json> {
                if (!manual_clock) return fail("'step' works only in 'patina-server sim'");
                const auto ticks = words.whole("TICKS", 0, max_step_ticks);
                PATINA_TRY(ticks);
                PATINA_TRY(words.finish());
                for (Ticks tick = 0; tick < *ticks; ++tick) simulation.step({});
                return ticks_run(simulation.world());
              });
}

}  // namespace patina
