// What a kind of run adds to steady play. One is made before the bots' process is forked, so each
// side has a copy, and they have only its SharedMemory in common. This one adds nothing.
#pragma once

#include "common/result.hpp"
#include "tests/bench/figures.hpp"

namespace patina {

class Simulation;
class Swarm;
class World;

class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  // The server's side, from the end of the warm-up until the bots have stopped. None of it counts
  // as part of a tick.

  virtual Result<> start(const World&) { return {}; }
  virtual void after_simulate(const World&) {}
  virtual Result<> after_tick(Simulation&) { return {}; }
  // This does count, as a console command would.
  virtual Result<> end_tick(Simulation&) { return {}; }
  // The measurement waits for the one to begin, and for the other to end.
  [[nodiscard]] virtual bool ready() const { return true; }
  [[nodiscard]] virtual bool over() const { return true; }
  [[nodiscard]] virtual Figures figures() const { return {}; }
  // Fails if the run was not what it claims to be.
  [[nodiscard]] virtual Result<> verify() const { return {}; }

  // The bots' side, before they join and then during the measurement.
  virtual void prepare(Swarm&) {}

  virtual void take_over(Swarm&) {}
  virtual void direct(Swarm&) {}
  virtual void hand_back(Swarm&) {}
};

}  // namespace patina
