// Values that the packs have no use for.
#pragma once

#include <string>
#include <vector>

#include "proto/storage/saved.hpp"

namespace patina {

// One for each type and field.
std::vector<std::string> warnings_of(const Orphans& orphans);

}  // namespace patina
