// The triangles of the four shapes.
#pragma once

#include "common/models/surface.hpp"
#include "proto/catalog.hpp"

namespace patina {

// Fills the cube from -0.5 to 0.5.
Mesh mesh_of(Shape shape);
// From (0, 0) to (1, 1), facing +z.
Mesh square_mesh();

}  // namespace patina
