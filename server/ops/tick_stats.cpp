#include "server/ops/tick_stats.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text.hpp"

namespace patina {

void Histogram::add(Time time) {
  const auto* const bound = std::ranges::lower_bound(bounds, to_seconds(time));
  ++counts[static_cast<std::size_t>(bound - bounds.data())];
  sum += time;
}

void TickStats::start(TickRate rate, const Heartbeat& beat, Time now) {
  rate_ = rate;
  beat_ = beat;
  tick_began_ = now;
}

void TickStats::enter(Phase phase, Time now) {
  const std::scoped_lock lock(mutex_);
  if (!phase_) {
    tick_began_ = now;
    ++ticks_begun_;
  }
  end_phase(now);
  phase_ = phase;
}

void TickStats::end_phase(Time now) {
  if (phase_) timings_.phases[raw(*phase_)].add(now - phase_began_);
  phase_.reset();
  phase_began_ = now;
}

void TickStats::end_tick(const Heartbeat& beat, Time now) {
  const std::scoped_lock lock(mutex_);
  end_phase(now);
  timings_.ticks.add(now - tick_began_);
  tick_began_ = now + rate_.time(1);
  beat_ = beat;
}

Heartbeat TickStats::beat() const {
  const std::scoped_lock lock(mutex_);
  return beat_;
}

Timings TickStats::timings() const {
  const std::scoped_lock lock(mutex_);
  return timings_;
}

std::uint64_t TickStats::ticks_begun() const {
  const std::scoped_lock lock(mutex_);
  return ticks_begun_;
}

std::optional<Time> TickStats::save_lag() const {
  const Heartbeat last = beat();
  if (!last.saved) return std::nullopt;
  return rate_.time(last.tick - *last.saved);
}

std::optional<Stall> TickStats::stall(Time now, Time limit) const {
  const std::scoped_lock lock(mutex_);
  const Time length = now - tick_began_;
  if (length <= limit) return std::nullopt;
  const std::int64_t tick = raw(beat_.tick) + 1;
  if (!phase_)
    return Stall{length, fmt::format("tick {} is {:.1f} s overdue", tick, to_seconds(length))};
  const std::string systems = printable(systems_.describe());
  return Stall{length, fmt::format("tick {} has run for {:.1f} s, and is in the phase '{}'{}{}",
                                   tick, to_seconds(length), phase_names[raw(*phase_)],
                                   systems.empty() ? "" : ", in ", systems)};
}

std::string TickStats::health_line(Time now) const {
  if (const auto stalled = stall(now, stall_limit_)) return stalled->cause;
  if (const auto lag = save_lag(); lag > 2 * stall_limit_)
    return fmt::format("the last {:.1f} s of play are not saved", to_seconds(*lag));
  return beat().has_room ? healthy : no_room;
}

}  // namespace patina
