#include "tests/bench/scripts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/steady_now.hpp"
#include "server/ecs/world.hpp"
#include "server/script/mods.hpp"
#include "server/sim/simulation.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

constexpr int measured_ticks = 60;
constexpr int rounds = 5;

struct Workshop {
  const char* body = "";  // For each row, which is `value`.
  int entities = 0;       // For each mod.
  int mods = 1;
  int threads = 1;
  const char* condition = "on_timer(0.001)";
};

struct WorkshopRun {
  double tick_ms = 0;
  std::uint64_t hash = 0;
  std::uint64_t calls = 0;
};

// By the wall clock, as that is what threads save.
template <class Work>
double median_ms(int count, const Work& work) {
  std::vector<Time> times;
  for (; count > 0; --count) {
    const Time start = steady_now();
    work();
    times.push_back(steady_now() - start);
  }
  std::ranges::sort(times);
  return std::round(to_seconds(times[times.size() / 2]) * 1e6) / 1e3;
}

Result<WorkshopRun> run_workshop(const Workshop& workshop) {
  TempFolder folder;
  SimOptions options{.packs = {"test"}, .map = "empty", .threads = workshop.threads};
  for (int mod = 0; mod < workshop.mods; ++mod) {
    const std::filesystem::path name = fmt::format("mod{}", mod);
    folder.write(name / "pack.toml", fmt::format("name = '{}'", name.string()));
    folder.write(name / "things.toml", "[item.thing]\ncomponents.Value = {}");
    folder.write(name / "main.lua",
                 fmt::format(R"(
      local Value, Absent = patina.component("Value", {{ n = 0 }}), patina.component("Absent", {{}})
      function on_script_loaded()
        for i = 1, {} do patina.spawn("thing", 1 + i % 40, 1) end
        patina.schedule("Update"):add(patina.system("work", function(rows)
          for _, value in rows:each() do {} end
        end):query(patina.query():component(Value)):run_if(patina.conditions.{}))
      end)",
                             workshop.entities, workshop.body, workshop.condition));
    options.packs.push_back(folder.path() / name);
  }
  const auto simulation = Simulation::create(options);
  PATINA_TRY(simulation);
  const World& world = (*simulation)->world();
  const std::uint64_t calls_before = report_on_mods(world).front().calls;
  const double tick_ms = median_ms(measured_ticks, [&] { (*simulation)->step({}); });
  const ModReport report = report_on_mods(world).front();
  if (!report.errors.empty()) return fail("{}", report.errors.front());
  return WorkshopRun{tick_ms, world.hash(), report.calls - calls_before};
}

void keep_faster(Result<WorkshopRun>& best, Result<WorkshopRun> other) {
  if (best && (!other || other->tick_ms < best->tick_ms)) best = std::move(other);
}

}  // namespace

Result<std::string> measure_scripts() {
  constexpr const char* heavy =
      "local x = value.n for i = 1, 2000 do x = (x * 31 + i) % 1000003 end value.n = x";
  constexpr const char* light = "value.n = value.n + 1";
  auto serial = run_workshop({heavy, 300, 2, 1});
  auto parallel = run_workshop({heavy, 300, 2, 2});
  auto rows = run_workshop({light, 10'000});
  // Other guests of a host take its cores for seconds at a time.
  for (int again = 1; again < rounds; ++again) {
    keep_faster(serial, run_workshop({heavy, 300, 2, 1}));
    keep_faster(parallel, run_workshop({heavy, 300, 2, 2}));
    keep_faster(rows, run_workshop({light, 10'000}));
  }
  const auto idle =
      run_workshop({.body = light, .entities = 10'000, .condition = "any_with_component(Absent)"});
  for (const auto* outcome :
       {&std::as_const(serial), &std::as_const(parallel), &std::as_const(rows), &idle})
    PATINA_TRY(*outcome);
  if (serial->hash != parallel->hash)
    return fail("the world's hash depends on the number of threads");
  nlohmann::ordered_json figures{
      {"one_thread_ms", serial->tick_ms},
      {"two_threads_ms", parallel->tick_ms},
      {"speedup", std::round(serial->tick_ms / parallel->tick_ms * 100) / 100},
      {"update_10000_ms", rows->tick_ms},
      {"false_condition_calls", idle->calls}};
  for (const int items : {100, 100'000}) {
    const auto simulation = Simulation::create({.packs = {"test"}, .map = "empty"});
    PATINA_TRY(simulation);
    for (int item = 0; item < items; ++item)
      (*simulation)->command(fmt::format("spawn magnum {} {}", item % 50, item / 50 % 100));
    Result<> reloaded;
    figures[fmt::format("reload_{}_ms", items)] =
        median_ms(3, [&] { reloaded = (*simulation)->reload(); });
    PATINA_TRY(reloaded);
  }
  return figures.dump() + "\n";
}

}  // namespace patina
