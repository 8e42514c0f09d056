// A fingerprint of one entity as a client sees it. Sums of these compare a mirror with the
// server's view across processes.
#pragma once

#include <cstdint>

#include "common/location.hpp"
#include "proto/bundle.hpp"

namespace patina {

std::uint64_t digest_of(EntityId id, TypeId type, const Location& location, const Bundle& state);

}  // namespace patina
