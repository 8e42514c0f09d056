// One piece of a tick's work, with what it touches and where it stands among the others.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/ecs/access.hpp"

namespace patina {

class Scope;
class World;

struct System {
  std::string name{};
  std::vector<std::string> sets{};
  // Names of systems or sets.
  std::vector<std::string> after{};
  std::vector<std::string> before{};

  // Either `run` with its `access`, beside others that it does not conflict with,
  Access access{};
  std::function<void(Scope&)> run{};
  // or `run_alone`, which may touch everything.
  std::function<void(World&)> run_alone{};

  // If given and false, the system is passed over, and that does not count as a run.
  std::function<bool(const Scope&)> condition{};
};

}  // namespace patina
