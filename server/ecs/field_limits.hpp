// Brings values that come from a save within what their fields declare. A checksum shows only that
// they are as they were written, and a recording from a stranger holds a save too.
#pragma once

#include <cstddef>

#include "server/ecs/store.hpp"

namespace patina {

// `values` are those of one component. Gives how many were changed.
std::size_t limit_values(const Store& store, const KeyTable& keys, Bundle& values);
// Whether that would leave this one as it is.
bool is_within_limits(const Field& field, const Value& value);

}  // namespace patina
