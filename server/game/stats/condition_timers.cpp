#include "server/game/stats/condition_timers.hpp"

#include <algorithm>

#include "server/ecs/alarm.hpp"
#include "server/game/stats/stats.hpp"

namespace patina {
namespace {

struct ConditionTimers {
  struct Timed {
    std::string condition{};
    Tick end = Tick::never;  // The first tick without it.

    static Fields fields() {
      return {field<&Timed::condition>(1, "condition"), field<&Timed::end>(2, "end")};
    }
  };

  std::vector<Timed> list{};
  Alarm alarm{};

  static Fields fields() {
    return {list_field<&ConditionTimers::list>(208, "condition_ends", Audience::server)};
  }
};

void end_conditions(World& world, EntityId id);

void await_condition_end(World& world, EntityId id) {
  if (!world.has<ConditionTimers>(id)) return;
  auto& timers = world.write<ConditionTimers>(id);
  if (timers.list.empty()) return world.remove<ConditionTimers>(id);
  const Tick due = std::ranges::min(timers.list, {}, &ConditionTimers::Timed::end).end - 1;
  timers.alarm.set(world, due, {id, end_conditions});
}

void end_conditions(World& world, EntityId id) {
  if (!world.has<ConditionTimers>(id)) return;
  auto& timers = world.write<ConditionTimers>(id);
  timers.alarm.note_ring(world.now());
  std::vector<std::string> over;
  std::erase_if(timers.list, [&](const ConditionTimers::Timed& timed) {
    if (timed.end > world.now() + 1) return false;
    over.push_back(timed.condition);
    return true;
  });
  for (const std::string& name : over) {
    if (const auto key = find_condition(world, name))
      std::ignore = set_condition(world, id, *key, false);
  }
  await_condition_end(world, id);
}

}  // namespace

void time_condition(World& world, EntityId id, Key condition, Ticks ticks) {
  if (ticks == 0 && !world.has<ConditionTimers>(id)) return;
  const std::string& name = world.keys().info(condition).name;
  auto& list = world.write<ConditionTimers>(id).list;
  std::erase_if(list, [&](const auto& timed) { return timed.condition == name; });
  if (ticks > 0) {
    list.insert(std::ranges::lower_bound(list, name, {}, &ConditionTimers::Timed::condition),
                {name, world.now() + ticks});
  }
  await_condition_end(world, id);
}

void add_condition_timers(Setup& setup) {
  setup.world.declare<ConditionTimers>();
  setup.world.observe<Spawned, ConditionTimers>(
      [](World& world, auto& event) { await_condition_end(world, event.id); });
}

}  // namespace patina
