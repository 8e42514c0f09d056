#include "server/ecs/schedule.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace patina {

struct Schedule::Threads {
  explicit Threads(int count) : arena(count) {}

  tbb::task_arena arena;
};

Schedule::Schedule(int threads)
    : threads_(threads > 1 ? std::make_unique<Threads>(threads) : nullptr) {}

Schedule::~Schedule() = default;

Result<> Schedule::prepare() {
  auto batches = order_systems(systems_, sets_);
  PATINA_TRY(batches);
  batches_ = std::move(*batches);
  last_runs_.resize(systems_.size());
  commands_.resize(systems_.size());
  return {};
}

void Schedule::run(World& world) {
  for (const auto& batch : batches_) {
    ++world.owned_.stamp;
    if (threads_ && batch.size() > 1) {
      threads_->arena.execute([&] {
        tbb::task_group group;
        for (const std::size_t index : batch) group.run([&, index] { run_system(index, world); });
        group.wait();
      });
    } else {
      for (const std::size_t index : batch) run_system(index, world);
    }

    ++world.owned_.stamp;
    for (const std::size_t index : batch) {
      world.commands_.insert(world.commands_.end(), commands_[index].begin(),
                             commands_[index].end());
      commands_[index].clear();
    }
    world.settle();
  }
}

void Schedule::run_system(std::size_t index, World& world) {
  const System& system = systems_[index];
  Scope narrow(world.owned_, &system.access);
  Scope& scope = system.run_alone ? world : narrow;
  scope.last_run_ = std::exchange(last_runs_[index], world.owned_.stamp);
  scope.random_ =
      Random(mix(mix(world.owned_.seed, system.name), static_cast<std::uint64_t>(world.now())));
  if (system.run_alone) {
    system.run_alone(world);
    world.last_run_ = world.tick_ended_;
  } else {
    narrow.commands_.swap(commands_[index]);
    system.run(narrow);
    narrow.commands_.swap(commands_[index]);
  }
}

std::string Schedule::graph(const std::string& name) const {
  std::string dot = fmt::format("digraph \"{}\" {{\n", name);
  const auto edge = [&](const std::string& from, const std::string& to, std::string_view style) {
    dot += fmt::format("  \"{}\" -> \"{}\"{};\n", from, to, style);
  };
  for (const SystemSet& set : sets_) {
    dot += fmt::format("  \"{}\" [shape=folder];\n", set.name);
    for (const std::string& earlier : set.after) edge(earlier, set.name, "");
  }
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    for (const std::size_t index : batches_[batch]) {
      const System& system = systems_[index];
      dot += fmt::format("  \"{}\" [shape={}, xlabel=\"batch {}\"];\n", system.name,
                         system.run_alone ? "box" : "ellipse", batch + 1);
      for (const std::string& set : system.sets) edge(set, system.name, " [style=dotted]");
      for (const std::string& earlier : system.after) edge(earlier, system.name, "");
      for (const std::string& later : system.before) edge(system.name, later, "");
    }
  }
  return dot + "}\n";
}

}  // namespace patina
