// Makes a sound's samples from its tones.
#pragma once

#include <cstdint>
#include <vector>

#include "proto/catalog.hpp"

namespace patina {

// Mono, and never louder than full scale.
std::vector<std::int16_t> synthesise(const Sound& sound, int samples_per_second);

}  // namespace patina
