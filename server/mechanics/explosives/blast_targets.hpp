// What a blast can meet. The blasts of one tick on one tile share their search for characters, so
// those whom one has killed cost the rest nothing.
#pragma once

#include <vector>

#include "server/game/space/bodies.hpp"

namespace patina {

// As `find_targets` without lag. It also gives those of them that count as walls.
void find_blast_targets(World& world, const Ground& centre, double radius,
                        std::vector<Outline>& targets, std::vector<Outline>& walls);

void add_blast_targets(Setup& setup);

}  // namespace patina
