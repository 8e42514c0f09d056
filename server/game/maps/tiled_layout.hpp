// What the layers, tiles and objects of a map from Tiled mean in the game.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/game/maps/layout.hpp"
#include "server/game/scenery/tile_kinds.hpp"

namespace patina {

// `file` has its path. All that is read is added to `files`, by PACK/PATH. None if it has faults,
// which are noted in the content.
std::optional<Layout> read_tiled(Setup& setup, const TileKinds& kinds, const Reader& file,
                                 std::map<std::string, std::shared_ptr<const std::string>>& files);

}  // namespace patina
