// Runs systems in order, side by side where their access allows, with the same result on any number
// of threads.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"
#include "common/tick.hpp"
#include "server/ecs/system.hpp"
#include "server/ecs/system_order.hpp"
#include "server/ecs/world.hpp"

namespace patina {

class ThreadPool;

// It may be changed during a run, but not by a system that runs beside others.
class Schedule {
 public:
  explicit Schedule(int threads);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  // For setting up: these may name what is added later, and `prepare` checks them all.
  void add(System system);
  void add_set(SystemSet set);
  Result<> prepare();

  // These take the place of any of that name, from the next run on. They change nothing if they
  // would name what is not there, or close a cycle.
  Result<> insert(System system);
  Result<> insert_set(SystemSet set);
  // At once. What is ordered against that name stays, and counts again if the name comes back.
  void remove(std::string_view name);

  // A system with the name of one in `earlier` will count as having last run when that did.
  void inherit(const Schedule& earlier);

  // After each batch, its systems' commands and events are applied, system by system.
  void run(World& world);

  [[nodiscard]] bool has_system(std::string_view name) const;
  [[nodiscard]] bool has_set(std::string_view name) const;
  // In the order in which they run.
  [[nodiscard]] std::vector<std::string> names() const;
  // In Graphviz's dot language.
  [[nodiscard]] std::string graph(const std::string& name) const;

 private:
  struct Entry {
    System system;
    Stamp last_run = 0;
    std::vector<Command> commands{};
    bool removed = false;
    std::optional<Time> took{};  // When it last ran, in a batch that could use threads.
  };

  [[nodiscard]] std::vector<const System*> systems(std::string_view except = {}) const;
  [[nodiscard]] Result<> check_names(const std::vector<std::string>& names, bool sets_only) const;
  [[nodiscard]] Result<> check_names(const System& system) const;
  void run_timed(const std::vector<std::shared_ptr<Entry>>& batch, World& world);
  static void run_system(Entry& entry, World& world);

  std::vector<std::shared_ptr<Entry>> entries_;
  std::vector<SystemSet> sets_;
  // What a run follows. It keeps alive what is removed meanwhile.
  std::vector<std::vector<std::shared_ptr<Entry>>> batches_;
  std::map<std::string, Stamp> inherited_runs_;  // Until the next run.
  bool changed_ = false;
  std::unique_ptr<ThreadPool> threads_;
};

// A resource: the schedules by name.
using Schedules = std::map<std::string, Schedule, std::less<>>;

}  // namespace patina
