#include "common/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace patina {

void report_bug(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: bug: expected %s\n", file, line, condition);
  std::abort();
}

}  // namespace patina
