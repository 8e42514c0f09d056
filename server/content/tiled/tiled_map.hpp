// Maps as the editor Tiled saves them, in XML or JSON. What their layers, tiles and objects mean is
// for the game to say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/geometry.hpp"
#include "common/result.hpp"

namespace patina::tiled {

using Property = std::variant<bool, std::int64_t, double, std::string>;
// A member of a custom class is named "property.member". A colour is "#rrggbb".
using Properties = std::map<std::string, Property, std::less<>>;

// A rectangle of a picture, in pixels from its top left.
struct Image {
  std::string path{};  // From the pack's folder.
  int x = 0;
  int y = 0;
  int width = 0;  // 0 for the whole picture.
  int height = 0;
  std::string transparent{};  // A colour, or empty.
};

struct Tile {
  std::string name{};  // For errors, such as "tile 3 of the tileset 'ruin'".
  std::string class_name{};
  Properties properties{};
  std::optional<Image> image{};
};

// A tile in a layer or on an object.
struct Placed {
  std::uint32_t tile = 0;  // In Map::tiles.
  std::uint8_t flips = 0;  // As in `tile_flips`.
};

struct Cell {
  int x = 0;
  int y = 0;
  Placed placed{};
};

// Its class and properties include those of its template and its tile.
struct Object {
  static constexpr std::size_t max_corners = 1024;

  std::string where{};  // FILE:LINE: layer 'NAME', object ID 'NAME'
  std::string name{};
  std::string class_name{};
  Properties properties{};
  Vec2 centre{};
  Vec2 size{};
  double degrees = 0;           // Anticlockwise.
  std::vector<Vec2> outline{};  // Empty for a point.
  std::optional<Placed> placed{};
};

// Its class and properties include those of the groups that it is in.
struct Layer {
  std::string where{};               // FILE:LINE: layer 'NAME'
  std::vector<std::string> names{};  // Those of its groups, and last its own.
  std::string class_name{};
  Properties properties{};
  std::vector<Cell> cells{};
  std::vector<Object> objects{};
  bool is_image = false;
};

// Lengths are tiles. x and y count from its bottom left corner.
struct Map {
  static constexpr std::size_t max_cells = std::size_t{1} << 24U;
  static constexpr std::size_t max_layers = 1024;
  static constexpr std::size_t max_objects = 100'000;
  static constexpr std::size_t max_files = 1024;
  static constexpr std::size_t max_properties = 256;

  std::string where{};  // FILE:LINE
  int width = 0;
  int height = 0;
  Properties properties{};
  std::vector<Tile> tiles{};    // Those that it uses.
  std::vector<Layer> layers{};  // From the bottom up, without those whose `ignore` is true.
};

struct File {
  std::string name{};  // For errors.
  std::string text{};
};

// By a path from the pack's folder.
using ReadFile = std::function<Result<File>(const std::string& path)>;

// The error starts with FILE:LINE.
Result<Map> read_map(const File& file, const std::string& path, const ReadFile& read_file);

}  // namespace patina::tiled
