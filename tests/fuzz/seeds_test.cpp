// Runs every fuzz target over its seeds, so that the ordinary build keeps them working.
#include <cstdio>

#include "common/assert.hpp"
#include "tests/fuzz/targets.hpp"

int main() {
  using namespace patina::fuzz;
  for (const Target& target : targets) {
    const Seeds seeds = seeds_of(target);
    PATINA_ASSERT(!seeds.empty());
    for (std::size_t number = 0; number < seeds.size(); ++number) {
      std::fprintf(stderr, "%s, seed %zu\n", std::string(target.name).c_str(), number);
      target.run(seeds[number]);
    }
  }
}
