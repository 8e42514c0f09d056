// Runs systems in order, side by side where their access allows, with the same result on any number
// of threads.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/ecs/system_order.hpp"
#include "server/ecs/world.hpp"

namespace patina {

class Schedule {
 public:
  explicit Schedule(int threads);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  // These take effect at the next `prepare`, and may not be called during a run.
  void add(System system) { systems_.push_back(std::move(system)); }
  void add_set(SystemSet set) { sets_.push_back(std::move(set)); }
  Result<> prepare();

  // After each batch, its systems' commands and events are applied, system by system.
  void run(World& world);

  // In Graphviz's dot language.
  [[nodiscard]] std::string graph(const std::string& name) const;

 private:
  struct Threads;

  void run_system(std::size_t index, World& world);

  std::vector<System> systems_;
  std::vector<SystemSet> sets_;
  Batches batches_;
  std::vector<Stamp> last_runs_;
  std::vector<std::vector<Command>> commands_;
  std::unique_ptr<Threads> threads_;
};

// A resource: the schedules by name.
using Schedules = std::map<std::string, Schedule, std::less<>>;

}  // namespace patina
