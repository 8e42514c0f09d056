// Guards the cost of a tick by counts that repeat, and never by time.
#include <cmath>
#include <fstream>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/process_kit/process.hpp"

namespace patina {
namespace {

using nlohmann::json;

// Other processors run other versions of libc's and libsodium's routines, and any change to the
// rules makes the fight go another way.
constexpr double headroom = 1.1;

TEST(Counts, StayWithinTheirLimits) {
  const Outcome outcome =
      run({{program_path("patina-bench"), "--counts", "--json"}}, {}, 4 * patience);
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  fmt::print("{}{}", outcome.errors, outcome.output);
  const json counts = json::parse(outcome.output);
  // A world in which nothing happens would pass any limit.
  EXPECT_GT(counts.at("shots"), counts.at("players"));
  EXPECT_GT(counts.at("mod_calls_per_tick"), 1);

  const json limits = json::parse(std::ifstream(PATINA_LIMITS));
  for (const std::string name :
       {"bytes_per_client_tick", "allocations_per_tick", "instructions_per_tick"}) {
    if (counts.at(name).is_null()) {
      fmt::print("{} is not counted in this build\n", name);
      continue;
    }
    const double count = counts.at(name);
    const std::string advice = fmt::format("If that is meant, set \"{}\" to {:.0f} in {}", name,
                                           std::ceil(count * headroom), PATINA_LIMITS);
    const double limit = limits.at(name);
    EXPECT_LE(count, limit) << name << " has grown. " << advice;
    // Rounding up makes the limit of a count near 0 look far off.
    EXPECT_GE(count + 1, limit / 2)
        << name << " is too far below its limit to be guarded. " << advice;
  }
}

TEST(Counts, AMoveInAStashOf2000SendsThatItemAlone) {
  const Outcome outcome =
      run({{program_path("patina-bench"), "--stash", "--json"}}, {}, 4 * patience);
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  fmt::print("{}", outcome.output);
  const json counts = json::parse(outcome.output);
  EXPECT_EQ(counts.at("large_items_placed"), 1);
  EXPECT_GT(counts.at("small_bytes"), 0);
  // A number may take a byte more, but no second record fits in this.
  EXPECT_LE(counts.at("large_bytes").get<double>(), counts.at("small_bytes").get<double>() + 4);
}

}  // namespace
}  // namespace patina
