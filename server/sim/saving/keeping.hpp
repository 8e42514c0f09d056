// Values that the packs have no use for.
#pragma once

#include <string>
#include <vector>

#include "proto/saved.hpp"

namespace patina {

// One for each type and field.
std::vector<std::string> warnings_of(const Kept& kept);

}  // namespace patina
