// The kinds of tile that content defines, and how a map is painted with them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

struct TileKind {
  std::optional<Tile> tile{};        // Without one, it leaves the tile as it is, or open.
  std::optional<TileLookId> look{};  // The built-in kinds have none.
};

class TileKinds {
 public:
  explicit TileKinds(Setup& setup);

  // A definition, or else "open", "wall", "low_wall", "air" or "stairs".
  [[nodiscard]] Result<TileKind> find(std::string_view name, std::string_view home_pack) const;
  [[nodiscard]] TileKind read(const Reader& name) const;
  // Every map's scenery starts with these.
  [[nodiscard]] const std::vector<TileLook>& looks() const { return looks_; }

 private:
  const Directory* directory_;
  std::vector<std::optional<Tile>> tiles_;
  std::vector<TileLook> looks_;
};

TileLook::Form form_of(std::optional<Tile> tile);

// Gives each different stack of layers its style.
class TilePainter {
 public:
  // Both outlive this.
  TilePainter(TileMap& tiles, std::vector<TileStack>& stacks);

  // Over what is there.
  Result<> paint(int x, int y, int floor, TileKind kind, unsigned flips = 0);

 private:
  TileMap& tiles_;
  std::vector<TileStack>& stacks_;
  std::map<TileStack, TileStyle> styles_;
  TileStack scratch_;
};

}  // namespace patina
