#include "tests/bench/counts.hpp"

#include <cmath>

#include <valgrind/valgrind.h>

#include "tests/bench/allocations.hpp"
#include "tests/bench/callgrind.hpp"
#include "tests/bench/lockstep.hpp"

namespace patina {
namespace {

// The second run proves by this line that it played the same game.
std::string signature_of(const LockstepTally& tally) {
  return fmt::format("sent {} bytes, and ended with the hash {:016x}\n", tally.sent_bytes,
                     tally.hash);
}

Result<double> count_instructions(const BenchOptions& request, const LockstepTally& first) {
  const auto second = run_under_callgrind(request.arguments);
  PATINA_TRY(second);
  if (second->errors.find(signature_of(first)) == std::string::npos)
    return fail("the game went another way under valgrind: {}", second->errors);
  return second->rest;
}

}  // namespace

Result<Figures> take_counts(const BenchOptions& request) {
  const Workload& workload = request.workload;
  const auto tally = play_in_lockstep(workload);
  PATINA_TRY(tally);
  fmt::print(stderr, "{}", signature_of(*tally));

  Result<double> instructions = unmeasured;
  if (!instructions_are_counted) {
    fmt::print(stderr, "instructions are counted only in a Release build without sanitizers\n");
  } else if (RUNNING_ON_VALGRIND == 0) {
    instructions = count_instructions(request, *tally);
  }
  PATINA_TRY(instructions);

  const auto per_tick = [&](auto total) {
    return static_cast<double>(total) / static_cast<double>(tally->ticks);
  };
  return Figures{
      {"players", workload.players, "in the server's own process"},
      {"items", workload.items, "spawned on the ground"},
      {"npcs", workload.npcs, "guards and monsters"},
      {"ticks", tally->ticks, "counted, after the warm-up"},
      {"shots", tally->shots, "in those, by all players"},
      {"mod_calls_per_tick", per_tick(tally->mod_calls), "into Lua"},
      {"bytes_per_client_tick", per_tick(tally->sent_bytes) / static_cast<double>(workload.players),
       "sent, with seals and without headers"},
      {"allocations_per_tick", allocations_are_counted ? per_tick(tally->allocations) : unmeasured,
       "in the server's tick"},
      {"instructions_per_tick", std::round(per_tick(*instructions)), "in the server's tick"}};
}

}  // namespace patina
