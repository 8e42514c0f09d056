// A new catalog, compressed against the one before, so that a small edit is a small message.
#pragma once

#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

// All are encoded catalogs.
std::string make_catalog_patch(std::string_view before, std::string_view after);
Result<std::string> apply_catalog_patch(std::string_view before, std::string_view patch);

}  // namespace patina
