// How many cores this process can really keep busy.
#pragma once

#include <filesystem>
#include <optional>

namespace patina {

// The tightest limit on the process's control group and on those above it, in cores. `root` has
// `proc` and `sys`.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

// Those that it may run on, or the whole cores of its quota if they are fewer. At least 1.
int usable_cores(const std::filesystem::path& root = "/");

}  // namespace patina
