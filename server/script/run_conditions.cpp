#include "server/script/run_conditions.hpp"

#include <algorithm>
#include <iterator>

#include "server/script/bindings.hpp"

namespace patina {
namespace {

using Kind = RunCondition::Kind;

std::size_t size_of(const RunCondition& condition) {
  std::size_t size = 1;
  for (const RunCondition& part : condition.parts) size += size_of(part);
  return size;
}

bool holds(RunCondition& condition, const Scope& scope) {
  std::size_t holding = 0;
  for (RunCondition& part : condition.parts) holding += holds(part, scope) ? 1 : 0;
  switch (condition.kind) {
    case Kind::all:
      return holding == condition.parts.size();
    case Kind::any:
      return holding > 0;
    case Kind::negation:
      return holding == 0;
    case Kind::exists:
      return !condition.store->ids().empty();
    case Kind::added:
      return condition.store->added_at(the_world) > scope.last_run();
    case Kind::changed:
      return condition.store->changed_at(the_world) > scope.last_run();
    case Kind::once:
      return !condition.spent;
    case Kind::timer:
      break;
  }
  if (condition.due == Tick::never) condition.due = scope.now() + (condition.period - 1);
  if (scope.now() < condition.due) return false;
  condition.due = scope.now() + condition.period;
  return true;
}

// `run_once` waits for a turn in which the system runs. Negated, it skips the first turn.
void spend(RunCondition& condition, bool has_run) {
  condition.spent = condition.spent || has_run;
  for (RunCondition& part : condition.parts)
    spend(part, has_run || condition.kind == Kind::negation);
}

template <Kind kind, const ScriptComponent& (*read)(lua_State*, int)>
int about(lua_State* lua) {
  push_object(lua, RunCondition{kind, read(lua, 1).store});
  return 1;
}

template <Kind kind>
int combine(lua_State* lua) {
  RunCondition whole{kind};
  const int count = kind == Kind::negation ? 1 : std::max(lua_gettop(lua), 1);
  for (int index = 1; index <= count; ++index) whole.add(lua, object_at<RunCondition>(lua, index));
  push_object(lua, std::move(whole));
  return 1;
}

int on_timer(lua_State* lua) {
  const double seconds = number_at(lua, 1, interval_range.min, interval_range.max);
  push_object(
      lua, RunCondition{.kind = Kind::timer, .period = Mod::of(lua).home().rate().ticks(seconds)});
  return 1;
}

int run_once(lua_State* lua) {
  push_object(lua, RunCondition{Kind::once});
  return 1;
}

}  // namespace

void RunCondition::add(lua_State* lua, const RunCondition& part) {
  if (size_of(*this) + size_of(part) > max_parts)
    raise(lua, "a condition may have {} parts", max_parts);
  parts.push_back(part);
}

void RunCondition::declare_reads(Access& access) const {
  if (kind == Kind::changed) access.grant(*store, Access::Mode::read);
  for (const RunCondition& part : parts) part.declare_reads(access);
}

bool RunCondition::decide(const Scope& scope) {
  const bool runs = holds(*this, scope);
  spend(*this, runs);
  return runs;
}

std::vector<RunCondition*> RunCondition::parts_of_kind(Kind sought) {
  if (kind == sought) return {this};
  std::vector<RunCondition*> found;
  for (RunCondition& part : parts)
    std::ranges::copy(part.parts_of_kind(sought), std::back_inserter(found));
  return found;
}

void RunCondition::resume(RunCondition& earlier) {
  for (const Kind stateful : {Kind::timer, Kind::once}) {
    const auto ours = parts_of_kind(stateful);
    const auto theirs = earlier.parts_of_kind(stateful);
    for (std::size_t index = 0; index < std::min(ours.size(), theirs.size()); ++index) {
      RunCondition& part = *ours[index];
      const RunCondition& before = *theirs[index];
      part.spent = before.spent;
      // The time that has passed counts toward a new period.
      if (before.due != Tick::never)
        part.due = std::max(before.due + (part.period - before.period), Tick{1});
    }
  }
}

void bind_run_conditions(Binder& binder) {
  binder.functions({{"resource_exists", about<Kind::exists, resource_at>},
                    {"resource_added", about<Kind::added, resource_at>},
                    {"resource_changed", about<Kind::changed, resource_at>},
                    {"any_with_component", about<Kind::exists, component_at>},
                    {"on_timer", on_timer},
                    {"run_once", run_once},
                    {"not_", combine<Kind::negation>},
                    {"and_", combine<Kind::all>},
                    {"or_", combine<Kind::any>}},
                   "conditions");
  binder.methods<RunCondition>({});
}

}  // namespace patina
