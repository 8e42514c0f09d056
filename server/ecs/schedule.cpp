#include "server/ecs/schedule.hpp"

#include <algorithm>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/ecs/running_systems.hpp"
#include "server/ecs/thread_pool.hpp"

namespace patina {

namespace {

// Less than this is not worth waking a thread for. The thread sanitizer is to see every overlap.
#ifdef __SANITIZE_THREAD__
constexpr Time least_saving{};
#else
constexpr Time least_saving = std::chrono::microseconds{200};
#endif

}  // namespace

Schedule::Schedule(int threads)
    : threads_(threads > 1 ? std::make_unique<ThreadPool>(threads) : nullptr) {}

Schedule::~Schedule() = default;

void Schedule::add(System system) {
  entries_.push_back(std::make_shared<Entry>(Entry{std::move(system)}));
  changed_ = true;
}

void Schedule::add_set(SystemSet set) {
  sets_.push_back(std::move(set));
  changed_ = true;
}

Result<> Schedule::prepare() {
  for (const auto& entry : entries_) PATINA_TRY(check_names(entry->system));
  for (const SystemSet& set : sets_) {
    PATINA_TRY(check_names(set.after, false));
    PATINA_TRY(check_names(set.before, false));
  }
  return check_order(systems(), sets_);
}

Result<> Schedule::insert(System system) {
  PATINA_TRY(check_names(system));
  std::vector<const System*> all = systems(system.name);
  all.push_back(&system);
  PATINA_TRY(check_order(all, sets_));
  remove(system.name);
  add(std::move(system));
  return {};
}

Result<> Schedule::insert_set(SystemSet set) {
  PATINA_TRY(check_names(set.after, false));
  PATINA_TRY(check_names(set.before, false));
  std::vector<SystemSet> all = sets_;
  std::erase_if(all, [&](const SystemSet& other) { return other.name == set.name; });
  all.push_back(std::move(set));
  PATINA_TRY(check_order(systems(), all));
  sets_ = std::move(all);
  changed_ = true;
  return {};
}

void Schedule::remove(std::string_view name) {
  for (const auto& entry : entries_) entry->removed = entry->system.name == name;
  std::erase_if(entries_, [](const auto& entry) { return entry->removed; });
  std::erase_if(sets_, [&](const SystemSet& set) { return set.name == name; });
  changed_ = true;
}

void Schedule::inherit(const Schedule& earlier) {
  inherited_runs_ = earlier.inherited_runs_;
  for (const auto& entry : earlier.entries_)
    inherited_runs_.emplace(entry->system.name, entry->last_run);
}

void Schedule::run(World& world) {
  if (!inherited_runs_.empty()) {
    for (const auto& entry : entries_) entry->last_run = inherited_runs_[entry->system.name];
    inherited_runs_.clear();
  }
  if (std::exchange(changed_, false)) {
    batches_.clear();
    const auto order = order_systems(systems(), sets_);
    PATINA_ASSERT(order);
    for (const auto& batch : *order) {
      batches_.emplace_back();
      for (const std::size_t index : batch) batches_.back().push_back(entries_[index]);
    }
  }
  for (const auto& batch : batches_) {
    ++world.owned_.stamp;
    if (threads_ && batch.size() > 1) {
      run_timed(batch, world);
    } else {
      for (const auto& entry : batch) run_system(*entry, world);
    }
    ++world.owned_.stamp;
    for (const auto& entry : batch) {
      world.commands_.insert(world.commands_.end(), entry->commands.begin(), entry->commands.end());
      entry->commands.clear();
    }
    const RunningSystems::Mark mark(world.owned_.resources.find<RunningSystems*>(),
                                    batch.back()->system.name, RunningSystems::Stage::events);
    world.settle();
  }
}

// The clock decides only which threads do the work.
void Schedule::run_timed(const std::vector<std::shared_ptr<Entry>>& batch, World& world) {
  Time total{};
  Time longest{};
  bool all_are_timed = true;
  for (const auto& entry : batch) {
    all_are_timed = all_are_timed && entry->took;
    total += entry->took.value_or(Time{});
    longest = std::max(longest, entry->took.value_or(Time{}));
  }
  const auto run_one = [&](std::size_t number) {
    const Time start = steady_now();
    run_system(*batch[number], world);
    batch[number]->took = steady_now() - start;
  };
  if (!all_are_timed || total - longest >= least_saving)
    return threads_->run(batch.size(), std::cref(run_one));
  for (std::size_t number = 0; number < batch.size(); ++number) run_one(number);
}

void Schedule::run_system(Entry& entry, World& world) {
  const System& system = entry.system;
  if (entry.removed) return;
  const RunningSystems::Mark mark(world.owned_.resources.find<RunningSystems*>(), system.name,
                                  RunningSystems::Stage::body);
  Scope narrow(world.owned_, &system.access);
  narrow.last_run_ = entry.last_run;
  if (system.condition && !system.condition(narrow)) return;
  Scope& scope = system.run_alone ? world : narrow;
  scope.last_run_ = std::exchange(entry.last_run, world.owned_.stamp);
  scope.random_ =
      Random(mix(mix(world.owned_.seed, system.name), static_cast<std::uint64_t>(world.now())));
  if (system.run_alone) {
    system.run_alone(world);
    world.last_run_ = world.tick_ended_;
  } else {
    narrow.commands_.swap(entry.commands);
    system.run(narrow);
    narrow.commands_.swap(entry.commands);
  }
}

std::vector<const System*> Schedule::systems(std::string_view except) const {
  std::vector<const System*> all;
  for (const auto& entry : entries_) {
    if (entry->system.name != except) all.push_back(&entry->system);
  }
  return all;
}

bool Schedule::has_system(std::string_view name) const {
  return std::ranges::any_of(entries_,
                             [&](const auto& entry) { return entry->system.name == name; });
}

bool Schedule::has_set(std::string_view name) const {
  return std::ranges::find(sets_, name, &SystemSet::name) != sets_.end();
}

Result<> Schedule::check_names(const std::vector<std::string>& names, bool sets_only) const {
  for (const std::string& name : names) {
    if (has_set(name) || (!sets_only && has_system(name))) continue;
    std::vector<std::string> known;
    known.reserve(sets_.size() + entries_.size());
    for (const SystemSet& set : sets_) known.push_back(set.name);
    for (const auto& entry : entries_) {
      if (!sets_only) known.push_back(entry->system.name);
    }
    return fail("there is no {} named '{}'{}", sets_only ? "set" : "system or set", name,
                did_you_mean(name, known));
  }
  return {};
}

Result<> Schedule::check_names(const System& system) const {
  PATINA_TRY(check_names(system.sets, true));
  PATINA_TRY(check_names(system.after, false));
  return check_names(system.before, false);
}

std::vector<std::string> Schedule::names() const {
  std::vector<std::string> names;
  for (const auto& batch : order_systems(systems(), sets_).value_or(Batches())) {
    for (const std::size_t index : batch) names.push_back(entries_[index]->system.name);
  }
  return names;
}

std::string Schedule::graph(const std::string& name) const {
  std::string dot = fmt::format("digraph {:?} {{\n", name);
  const auto edge = [&](const std::string& from, const std::string& to, std::string_view style) {
    if (!(has_set(from) || has_system(from)) || !(has_set(to) || has_system(to))) return;
    dot += fmt::format("  {:?} -> {:?}{};\n", from, to, style);
  };
  const auto order = [&](const auto& member) {
    for (const std::string& earlier : member.after) edge(earlier, member.name, "");
    for (const std::string& later : member.before) edge(member.name, later, "");
  };
  for (const SystemSet& set : sets_) {
    dot += fmt::format("  {:?} [shape=folder];\n", set.name);
    order(set);
  }
  const Batches batches = order_systems(systems(), sets_).value_or(Batches());
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    for (const std::size_t index : batches[batch]) {
      const System& system = entries_[index]->system;
      dot += fmt::format("  {:?} [shape={}, xlabel=\"batch {}\"];\n", system.name,
                         system.run_alone ? "box" : "ellipse", batch + 1);
      for (const std::string& set : system.sets) edge(set, system.name, " [style=dotted]");
      order(system);
    }
  }
  return dot + "}\n";
}

}  // namespace patina
