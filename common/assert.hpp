// Checks for bugs. They stay on in optimised builds; bad input returns a Result instead.
#pragma once

namespace patina {

[[noreturn]] void report_bug(const char* condition, const char* file, int line);

}  // namespace patina

#define PATINA_ASSERT(condition) \
  ((condition) ? void() : ::patina::report_bug(#condition, __FILE__, __LINE__))
