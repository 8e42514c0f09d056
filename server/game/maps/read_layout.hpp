// Reads a map's definition: text plans, areas in numbers, a file from Tiled, and a dungeon.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/game/maps/layout.hpp"
#include "server/game/scenery/tile_kinds.hpp"

namespace patina {

// A resource. With it, a map is laid out again without a look at the disk.
struct MapSources {
  Content* content = nullptr;
  std::optional<TileKinds> tile_kinds{};
  // What each map's `file` holds, by the map's name. A faulty one is left out.
  std::map<std::string, Layout> from_files{};
  // Those files, with their tilesets and templates, by PACK/PATH.
  std::map<std::string, std::shared_ptr<const std::string>> files{};
};

// Once, before any map is read.
void read_map_files(Setup& setup);

// The seed matters only to a map that is generated.
Layout read_layout(const MapSources& sources, const Definition& definition, std::uint64_t seed);

}  // namespace patina
