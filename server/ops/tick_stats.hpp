// What the tick's thread is doing, and how long each phase has taken. That thread writes it without
// allocating, and any other may read it. It reads no clock.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "common/tick.hpp"
#include "server/ecs/running_systems.hpp"

namespace patina {

enum class Phase : std::uint8_t {
  receive,
  simulate,
  replicate,
  flush,
  console,
  watch,
  save,
  census
};

inline constexpr std::array phase_names{"receive", "simulate", "replicate", "flush",
                                        "console", "watch",    "save",      "census"};

struct Histogram {
  // In seconds. They include the periods of 120, 60, 30 and 20 ticks a second.
  static constexpr std::array bounds{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.012,
                                     0.016,  0.025,   0.033,  0.05,  0.1,   0.25,  1.0};

  void add(Time time);

  std::array<std::uint64_t, bounds.size() + 1> counts{};  // The last is for all beyond.
  Time sum{};
};

// How things stand at the end of a tick.
struct Heartbeat {
  Tick tick{};        // The last that was run.
  Ticks skipped = 0;  // Since the start.
  std::size_t players = 0;
  std::optional<Tick> saved{};  // None if nothing is saved.
  bool has_room = true;         // For a new character.
};

struct Timings {
  Histogram ticks{};
  std::array<Histogram, phase_names.size()> phases{};
};

struct Stall {
  Time length{};
  std::string cause{};  // A sentence.
};

class TickStats {
 public:
  static constexpr const char* healthy = "ok";
  static constexpr const char* no_room =
      "the world has no room for new players; 'characters' and 'prune' on the console make some";

  // A tick may take `stall_limit`, and saving may fall twice that far behind.
  explicit TickStats(Time stall_limit) : stall_limit_(stall_limit) {}

  // Once the world is there, and before any other thread looks.
  void start(TickRate rate, const Heartbeat& beat, Time now);
  // Ends the phase before, or begins a tick.
  void enter(Phase phase, Time now);
  void end_tick(const Heartbeat& beat, Time now);
  RunningSystems& systems() { return systems_; }

  [[nodiscard]] Heartbeat beat() const;
  [[nodiscard]] Timings timings() const;
  [[nodiscard]] std::uint64_t ticks_begun() const;
  [[nodiscard]] TickRate rate() const { return rate_; }
  // In the world's time. None if nothing is saved.
  [[nodiscard]] std::optional<Time> save_lag() const;
  // The tick that has run for longer than `limit`, or is that long overdue.
  [[nodiscard]] std::optional<Stall> stall(Time now, Time limit) const;
  [[nodiscard]] bool ticks_advance(Time now) const { return !stall(now, stall_limit_); }
  // `healthy`, or what is wrong.
  [[nodiscard]] std::string health_line(Time now) const;

 private:
  void end_phase(Time now);

  Time stall_limit_;
  TickRate rate_{};
  RunningSystems systems_;
  mutable std::mutex mutex_;
  Heartbeat beat_;
  Timings timings_;
  std::uint64_t ticks_begun_ = 0;
  std::optional<Phase> phase_;
  Time phase_began_{};
  Time tick_began_{};  // Between ticks, when the next is due at the latest.
};

}  // namespace patina
