#include "server/sim/simulation.hpp"
#include "tests/bench/cpu_time.hpp"
#include "tests/bench/storms.hpp"

namespace patina {
namespace {

class ReloadStorm final : public Trial {
 public:
  explicit ReloadStorm(const Workload& workload)
      : reload_in_(workload.rate.ticks(workload.seconds / 3) + 1),
        ticks_after_(workload.rate.ticks(2)) {}

  Result<> end_tick(Simulation& simulation) override {
    if (--reload_in_ != 0) return {};
    const Time start = thread_cpu_time();
    Result<> reloaded = simulation.reload();
    took_ = thread_cpu_time() - start;
    return reloaded;
  }

  // Every client has been sent its view again by then.
  [[nodiscard]] bool over() const override { return reload_in_ < -ticks_after_; }
  [[nodiscard]] Figures figures() const override {
    return {
        {"reload_ms", to_ms(took_), "of the slowest tick, to read the packs and move the world"}};
  }

 private:
  Ticks reload_in_;
  Ticks ticks_after_;
  Time took_{};
};

}  // namespace

std::unique_ptr<Trial> reload_storm_trial(const Workload& workload) {
  return std::make_unique<ReloadStorm>(workload);
}

}  // namespace patina
