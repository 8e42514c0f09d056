#include "tests/bench/soak.hpp"

#include <atomic>
#include <deque>
#include <numeric>
#include <utility>

#include "client/bot/swarm.hpp"
#include "server/ecs/world.hpp"
#include "tests/bench/child.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/resupplier.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr Time turnover_period = 250ms;
constexpr double max_short_run_seconds = 60;
// Of those who leave, one in so many never returns, and a stranger comes instead.
constexpr std::uint64_t visits_per_stranger = 10;
// Bots that are away at any time. Each returns after all the others have.
constexpr std::size_t absent_count = 8;

// The slope of the least-squares line through points that it does not keep.
class Trend {
 public:
  void add(double x, double y) {
    ++count_;
    const double from_mean = x - mean_x_;
    mean_x_ += from_mean / count_;
    mean_y_ += (y - mean_y_) / count_;
    spread_ += from_mean * (x - mean_x_);
    covariance_ += from_mean * (y - mean_y_);
  }

  [[nodiscard]] double slope() const { return spread_ > 0 ? covariance_ / spread_ : unmeasured; }

 private:
  double count_ = 0;
  double mean_x_ = 0;
  double mean_y_ = 0;
  double spread_ = 0;
  double covariance_ = 0;
};

class Soak final : public Trial {
 public:
  explicit Soak(const Workload& workload) : workload_(workload) {}

  Result<> start(const World& world) override {
    resupplier_.emplace(workload_, world);
    entities_at_start_ = world.entities().count();
    start_ = steady_now();
    return {};
  }

  Result<> after_tick(Simulation& simulation) override {
    const double seconds = to_seconds(steady_now() - start_);
    if (!is_sampled() && seconds >= std::min(std::floor(sampled_at_) + 1, workload_.seconds))
      sample(seconds);
    // A short run on a slow machine waits to have seen each kind of turnover.
    is_over_ = is_sampled() && (seconds >= max_short_run_seconds ||
                                (tally_->returns > 0 && resupplier_->restocked() > 0));
    entities_ = simulation.world().entities().count();
    return resupplier_->restock(simulation);
  }

  [[nodiscard]] bool over() const override { return is_over_; }

  [[nodiscard]] Figures figures() const override {
    return {{"returns", tally_->returns.load(), "joins with a key that had been here before"},
            {"strangers", tally_->strangers, "joins with a new key"},
            {"restocked", resupplier_->restocked(), "items that replaced spent ones"},
            {"entities_at_start", entities_at_start_, "in the world"},
            {"entities_at_end", entities_, "with the characters of all who are away"},
            {"rss_slope_mb_per_minute", trend_.slope(), "over the last two thirds"},
            {"rss_mb_by_minute", rss_by_minute_, "at the end of each"},
            {"shots_per_second_by_minute", shots_by_minute_, "whether the fight went on"}};
  }

  void take_over(Swarm& swarm) override {
    present_.resize(workload_.players);
    std::iota(present_.begin(), present_.end(), 0);
    next_stranger_ = workload_.players;
    shots_before_ = swarm.record().actions.shots;
    next_turnover_ = steady_now();
  }

  void direct(Swarm& swarm) override {
    tally_->shots = swarm.record().actions.shots - shots_before_;
    if (steady_now() < next_turnover_) return;
    const std::size_t place = random_.below(present_.size());
    const bool filling = absent_.size() < absent_count;
    const bool stranger = filling || random_.below(visits_per_stranger) == 0;
    const std::size_t comer = stranger ? next_stranger_ : absent_.front();
    if (!swarm.replace(place, comer)) return;

    next_turnover_ += turnover_period;
    const std::size_t leaver = std::exchange(present_[place], comer);
    if (filling || !stranger) absent_.push_back(leaver);
    if (stranger) {
      ++next_stranger_;
      ++tally_->strangers;
    } else {
      absent_.pop_front();
      ++tally_->returns;
    }
  }

 private:
  struct Tally {
    std::atomic<std::uint64_t> shots{};
    std::atomic<std::uint64_t> returns{};
    std::uint64_t strangers = 0;
  };

  [[nodiscard]] bool is_sampled() const { return sampled_at_ >= workload_.seconds; }

  void sample(double seconds) {
    sampled_at_ = seconds;
    const double rss = rss_mb();
    if (seconds >= workload_.seconds / 3) trend_.add(seconds / 60, rss);
    if (seconds < 60 * static_cast<double>(rss_by_minute_.size() + 1) && !is_sampled()) return;

    const std::uint64_t shots = tally_->shots;
    rss_by_minute_.push_back(rss);
    shots_by_minute_.push_back(static_cast<double>(shots - std::exchange(noted_shots_, shots)) /
                               (seconds - std::exchange(noted_at_, seconds)));
    fmt::print(stderr, "after {:.0f} s: {:.1f} MB, {:.0f} shots a second\n", seconds, rss,
               shots_by_minute_.back());
  }

  Workload workload_;
  SharedMemory<Tally> tally_;

  // The server's.
  std::optional<Resupplier> resupplier_;
  std::size_t entities_at_start_ = 0;
  std::size_t entities_ = 0;
  Time start_{};
  bool is_over_ = false;
  double sampled_at_ = 0;  // In seconds from the start, as is the next.
  double noted_at_ = 0;
  std::uint64_t noted_shots_ = 0;
  Trend trend_;
  std::vector<double> rss_by_minute_;
  std::vector<double> shots_by_minute_;

  // The bots'. An index gives a bot its key.
  Random random_{4};
  std::vector<std::size_t> present_;  // By place in the swarm.
  std::deque<std::size_t> absent_;
  std::size_t next_stranger_ = 0;
  std::uint64_t shots_before_ = 0;
  Time next_turnover_{};
};

}  // namespace

std::unique_ptr<Trial> soak_trial(const Workload& workload) {
  return std::make_unique<Soak>(workload);
}

}  // namespace patina
