#include "tests/bench/scale.hpp"

#include <algorithm>
#include <limits>

#include <valgrind/callgrind.h>

#include "tests/bench/callgrind.hpp"
#include "tests/bench/cpu_time.hpp"
#include "tests/bench/loads.hpp"

namespace patina {
namespace {

constexpr int growth = 10;
constexpr int timed_runs = 3;

// The least, as other guests on a host only ever add to it.
double milliseconds_of(const Load& load, int size) {
  double least = std::numeric_limits<double>::max();
  for (int run = 0; run < timed_runs; ++run) {
    load.run(size, [&](const std::function<void()>& work) {
      const Time start = thread_cpu_time();
      work();
      least = std::min(least, to_ms(thread_cpu_time() - start));
    });
  }
  return least;
}

void dump_instructions(const std::function<void()>& work) {
  CALLGRIND_START_INSTRUMENTATION;
  CALLGRIND_TOGGLE_COLLECT;
  work();
  CALLGRIND_TOGGLE_COLLECT;
  CALLGRIND_DUMP_STATS;
  CALLGRIND_STOP_INSTRUMENTATION;
}

// Two for each load.
Result<std::vector<double>> costs_of(const BenchOptions& request, std::span<const Load> loads) {
  if (request.instructions && RUNNING_ON_VALGRIND == 0) {
    if (!instructions_are_counted) return std::vector(2 * loads.size(), unmeasured);
    auto counted = run_under_callgrind(request.arguments);
    PATINA_TRY(counted);
    if (counted->dumps.size() != 2 * loads.size()) return fail("callgrind has missed a load");
    return std::move(counted->dumps);
  }
  std::vector<double> costs;
  for (const Load& load : loads) {
    for (const int size : {load.size, growth * load.size}) {
      if (request.instructions) load.run(size, dump_instructions);
      costs.push_back(request.instructions ? unmeasured : milliseconds_of(load, size));
    }
  }
  return costs;
}

}  // namespace

Result<Figures> measure_scale(const BenchOptions& request) {
  std::vector<Load> loads;
  std::ranges::copy_if(all_loads(), std::back_inserter(loads), [&](const Load& load) {
    return request.load.empty() || load.name == request.load;
  });
  const auto costs = costs_of(request, loads);
  PATINA_TRY(costs);
  const char* unit = request.instructions ? "instructions" : "ms of CPU time";
  Figures figures;
  for (const Load& load : loads) {
    const double small = (*costs)[2 * figures.size()];
    const double large = (*costs)[2 * figures.size() + 1];
    figures.emplace_back(load.name,
                         Figures{{"small_size", load.size, ""},
                                 {"large_size", growth * load.size, ""},
                                 {"small_cost", small, unit},
                                 {"large_cost", large, unit},
                                 {"ratio", large / small, "of the costs"}},
                         load.meaning);
  }
  return figures;
}

}  // namespace patina
