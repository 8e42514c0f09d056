// Finds what a tile's number in a map or a template means.
#pragma once

#include <map>
#include <vector>

#include "server/content/tiled/document.hpp"

namespace patina::tiled {

class Tilesets {
 public:
  // By the first number that each has in one file.
  using Numbering = std::map<std::uint32_t, Element>;

  // Tiles are added to `tiles` as they are met.
  Tilesets(Documents& documents, std::vector<Tile>& tiles) : documents_(documents), tiles_(tiles) {}

  // A map's or a template's entry for a tileset, which may be in a file of its own.
  void add(const Element& entry, Numbering& numbering);
  // Errors are those of `user`.
  Placed find(std::uint32_t number, const Numbering& numbering, const Element& user);
  // Where an object's position is in that tile, as shares of its size from its top left.
  [[nodiscard]] Vec2 origin_of(Placed placed) const { return origins_[placed.tile]; }

 private:
  // Null unless the tileset lists the tile.
  const Json* entry_of(const Element& tileset, int id);

  Documents& documents_;
  std::vector<Tile>& tiles_;
  std::vector<Vec2> origins_;
  std::map<std::pair<const Element*, std::uint32_t>, std::uint32_t> known_;
  std::map<const Json*, std::map<double, const Json*>> entries_;  // By their lists and ids.
};

}  // namespace patina::tiled
