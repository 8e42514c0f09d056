#include "server/game/walking/footsteps.hpp"

namespace patina {
namespace {

// As std::lower_bound, but with no branch on a comparison.
std::size_t first_from(std::span<const EntityId> rising, EntityId id) {
  std::size_t first = 0;
  for (std::size_t count = rising.size(); count > 1; count -= count / 2)
    first += count / 2 * std::size_t{rising[first + count / 2 - 1] < id};
  return first + std::size_t{!rising.empty() && rising[first] < id};
}

}  // namespace

void Footsteps::begin_tick(Tick tick, Ticks kept_ticks) {
  Steps steps;
  if (std::ssize(ticks_) > kept_ticks) {
    steps = std::move(ticks_.front());
    ticks_.pop_front();
  }
  steps.list.clear();
  steps.walkers.clear();
  ticks_.push_back({tick, std::move(steps.list), std::move(steps.walkers)});
}

void Footsteps::note(EntityId who, const Ground& from, const Ground& to, bool pushed) {
  Steps& steps = ticks_.back();
  steps.list.push_back({who, from});
  double& longest = pushed ? steps.longest_push : steps.longest_step;
  longest = std::max(longest, distance(from.at, to.at));
}

void Footsteps::note_sidestep(EntityId who, const Ground& from, const Ground& to) {
  Steps& steps = ticks_.back();
  steps.list.push_back({who, from});
  steps.longest_sidestep = std::max(steps.longest_sidestep, distance(from.at, to.at));
}

void Footsteps::end_tick() {
  std::vector<Step>& list = ticks_.back().list;
  const auto unsorted = std::ranges::is_sorted_until(list, {}, &Step::who);
  std::ranges::stable_sort(unsorted, list.end(), {}, &Step::who);
  std::ranges::inplace_merge(list, unsorted, {}, &Step::who);
  ticks_.back().walkers.clear();
  for (const Step& step : list) ticks_.back().walkers.push_back(step.who);
}

void Footsteps::start_afresh(EntityId who, const Ground& place) {
  for (Steps& steps : ticks_) {
    for (Step& step : std::ranges::equal_range(steps.list, who, {}, &Step::who)) step.from = place;
  }
}

double Footsteps::farthest_since(double tick) const {
  double metres = 0;
  for (const Steps& steps : ticks_) {
    if (static_cast<double>(steps.tick) > tick)
      metres += steps.longest_step + steps.longest_push + steps.longest_sidestep;
  }
  return metres;
}

Ground Footsteps::after(EntityId who, const Ground& now, Tick tick) const {
  for (const Steps& steps : ticks_) {
    if (steps.tick <= tick) continue;
    const std::size_t found = first_from(steps.walkers, who);
    if (found < steps.walkers.size() && steps.walkers[found] == who) return steps.list[found].from;
  }
  return now;
}

Ground Footsteps::rewound(EntityId who, const Ground& now, double tick) const {
  if (ticks_.empty() || tick >= static_cast<double>(ticks_.back().tick)) return now;
  const double whole = std::floor(tick);
  Ground then = after(who, now, static_cast<Tick>(whole));
  if (tick == whole) return then;
  const Ground next = after(who, now, static_cast<Tick>(whole) + 1);
  then.at = lerp(then.at, next.at, tick - whole);
  return then;
}

}  // namespace patina
