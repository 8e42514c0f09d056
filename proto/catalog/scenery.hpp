// The part of the catalog that says how a map looks and sounds: its tiles, decoration and moods.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/space/tile_map.hpp"
#include "proto/catalog/models.hpp"

namespace patina {

// It hides the ground from `start` metres around the player on, and wholly at `end`.
struct Fog {
  static constexpr float max_metres = 1000;

  Color color{};
  float start = 0;
  float end = 0;
};

enum class MoodId : std::uint32_t {};

// The light and sound of a place.
struct Mood {
  std::optional<Color> sky{};
  Color ambient{255, 255, 255};
  std::optional<Fog> fog{};
  std::optional<PointLight> own_light{};  // Around the player, for that player alone.
  std::optional<SoundId> music{};
  std::optional<SoundId> ambience{};
};

// A rectangle of a picture, in pixels from its top left.
struct TileTexture {
  AssetId asset{};
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  std::optional<Color> transparent{};
};

enum class TileLookId : std::uint32_t {};

struct TileLook {
  static constexpr std::size_t max_count = 16'384;
  static constexpr float usual_low_height = 0.9F;

  enum class Form : std::uint8_t { flat, low_wall, wall };

  Form form = Form::flat;
  float height = usual_low_height;  // Of a low wall.
  // The textures are multiplied by it. Without one, only the view is drawn.
  std::optional<Color> color{};
  std::optional<TileTexture> top{};
  std::optional<TileTexture> side{};
  View view{};  // From the middle of the tile.
};

// How a picture is mirrored. The axes are swapped first.
namespace tile_flips {
inline constexpr unsigned diagonal = 1;
inline constexpr unsigned vertical = 2;
inline constexpr unsigned horizontal = 4;
inline constexpr unsigned all = 7;
}  // namespace tile_flips

struct TileLayer {
  TileLookId look{};
  unsigned flips = 0;

  friend auto operator<=>(const TileLayer&, const TileLayer&) = default;
};

// All that is painted on one tile, from the bottom up. It shows only while the tile is of that
// kind.
struct TileStack {
  static constexpr std::size_t max_count = 65'535;
  static constexpr std::size_t max_layers = 16;

  Tile tile = Tile::open;
  std::vector<TileLayer> layers{};

  friend auto operator<=>(const TileStack&, const TileStack&) = default;
};

// Something to look at that is no entity.
struct Decoration {
  static constexpr std::size_t max_count = 50'000;

  Vec3 at{};  // Its z counts from its floor.
  int floor = 0;
  float degrees = 0;
  Vec3 scale{1, 1, 1};
  std::optional<ModelId> model{};
  std::optional<TileLayer> picture{};  // It lies flat, as a tile does.
  std::optional<PointLight> light{};
};

// What a floor has wherever nothing else is given.
struct FloorLook {
  std::optional<MoodId> mood{};
  std::optional<TileLookId> open{};
  std::optional<TileLookId> low_wall{};
  std::optional<TileLookId> wall{};
};

// Whole tiles.
struct MoodArea {
  static constexpr std::size_t max_count = 65'536;

  MoodId mood{};
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  int floor = 0;
};

struct Scenery {
  std::vector<TileLook> tile_looks{};
  std::vector<TileStack> stacks{};  // A tile's style is its stack's place here, from 1.
  std::vector<Decoration> decorations{};
  std::vector<FloorLook> floors{};     // It may end before the map's do.
  std::vector<MoodArea> mood_areas{};  // Of several, the last counts.
};

}  // namespace patina
