// The copies of a save that a start makes when it has had to move what the save holds.
#pragma once

#include <cstddef>

#include "common/result.hpp"

namespace patina {

class Archive;
class Simulation;

// The oldest make way for newer ones.
inline constexpr std::size_t max_start_backups = 10;

// The simulation has just been loaded from the archive, and nothing has been committed since.
Result<> back_up_if_moved(const Simulation& simulation, Archive& archive);

}  // namespace patina
