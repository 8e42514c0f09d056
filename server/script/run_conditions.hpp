// What decides whether a script's system runs, without entering Lua.
#pragma once

#include <vector>

#include "server/script/components.hpp"

namespace patina {

// Each system has a copy of its own.
struct RunCondition {
  static constexpr const char* lua_name = "RunCondition";
  static constexpr std::size_t max_parts = 64;

  enum class Kind : std::uint8_t { all, any, negation, exists, added, changed, timer, once };

  Kind kind = Kind::all;
  const Store* store = nullptr;
  Ticks period = 0;
  Tick due = Tick::never;
  bool spent = false;
  std::vector<RunCondition> parts{};

  // Raises an error if it would grow too large.
  void add(lua_State* lua, const RunCondition& part);
  void declare_reads(Access& access) const;
  // Once for each turn of the system. Every part is looked at, so timers keep their beat.
  bool decide(const Scope& scope);
  // At any depth, in the order in which they were written.
  std::vector<RunCondition*> parts_of_kind(Kind sought);
  // Each timer and each `run_once` goes on from the one with the same number among its kind.
  void resume(RunCondition& earlier);
};

}  // namespace patina
