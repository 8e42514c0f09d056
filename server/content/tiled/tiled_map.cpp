#include "server/content/tiled/tiled_map.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "common/space/tile_map.hpp"
#include "common/text.hpp"
#include "server/content/tiled/tilesets.hpp"

namespace patina::tiled {
namespace {

constexpr int ellipse_corners = 32;
constexpr int farthest_tile = 1'000'000;
// Copies from groups, templates and tiles count too.
constexpr std::size_t max_total_properties = 500'000;

Vec2 turned(Vec2 point, double radians) {
  return rotated(point, {std::cos(radians), std::sin(radians)});
}

// An object's own values, over those of its template.
struct ObjectSource {
  const Element& own;
  const std::optional<Element>& from_template;

  [[nodiscard]] const Element& with(const char* key) const {
    return from_template && !own.has(key) ? *from_template : own;
  }
  [[nodiscard]] double number(const char* key) const { return with(key).number(key); }
};

// From the object's position, in pixels, before it is turned. `origin` is as for a tile.
std::vector<Vec2> outline_of(const ObjectSource& source, Vec2 size, Vec2 origin) {
  std::vector<Vec2> corners;
  for (const char* key : {"polygon", "polyline"}) {
    for (const Json& entry : source.with(key).list(key)) {
      const Element point = source.own.inner(entry, "");
      corners.push_back({point.number("x"), point.number("y")});
    }
  }
  if (corners.size() > Object::max_corners)
    source.own.reject(fmt::format("has over {} corners", Object::max_corners));
  if (!corners.empty() || size == Vec2{}) return corners;
  if (source.with("ellipse").flag("ellipse")) {
    for (int corner = 0; corner < ellipse_corners; ++corner)
      corners.push_back(Vec2{0.5, 0.5} +
                        turned({0.5, 0}, 2 * std::numbers::pi * corner / ellipse_corners));
  } else {
    corners = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  }
  for (Vec2& corner : corners)
    corner = {(corner.x - origin.x) * size.x, (corner.y - origin.y) * size.y};
  return corners;
}

Vec2 middle_of(const std::vector<Vec2>& corners) {
  if (corners.empty()) return {};
  const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
  return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
}

bool says_to_ignore(const Properties::value_type& property) {
  const auto* text = std::get_if<std::string>(&property.second);
  return lower_case(property.first) == "ignore" &&
         (text != nullptr ? lower_case(trimmed(*text)) == "true"
                          : property.second == Property(true));
}

// Until `finish`, x and y are Tiled's: from the top left.
class MapReader {
 public:
  explicit MapReader(const ReadFile& read_file) : documents_(read_file) {}

  Map read(const File& file, const std::string& path) {
    const Element root = documents_.add(file, path);
    if (!root.has("orientation")) root.reject("the file is not a map from Tiled");
    if (root.text("orientation") != "orthogonal") {
      root.reject(fmt::format("the map is {}: set its orientation to Orthogonal",
                              root.text("orientation")));
    }
    map_.where = root.where();
    root.add_properties_to(map_.properties);
    tile_pixels_ = {double(root.whole("tilewidth", 1, farthest_tile)),
                    double(root.whole("tileheight", 1, farthest_tile))};
    is_infinite_ = root.flag("infinite");
    for (const Json& entry : root.list("tilesets"))
      tilesets_.add(root.inner(entry, ""), numbering_);
    read_layers(root, {}, {});
    finish(root);
    return std::move(map_);
  }

 private:
  void count_properties(const Element& owner, std::size_t count) {
    properties_ += count;
    if (properties_ > max_total_properties)
      owner.reject(fmt::format("a map may have {} properties in all", max_total_properties));
  }

  void read_layers(const Element& parent, const Layer& group, Vec2 group_offset) {
    for (const Json& entry : parent.list("layers")) {
      const std::string name = parent.inner(entry, "").text("name");
      const std::string context = fmt::format("layer '{}'", truncated(name, max_name_bytes));
      const Element from = parent.inner(entry, context);
      if (++layers_ > Map::max_layers)
        from.reject(fmt::format("a map may have {} layers", Map::max_layers));
      Layer layer{from.where(), group.names, from.text("class", group.class_name),
                  group.properties};
      layer.names.push_back(name);
      count_properties(from, group.properties.size() + from.add_properties_to(layer.properties));
      if (std::ranges::any_of(layer.properties, says_to_ignore)) continue;
      const Vec2 offset = group_offset + in_tiles({from.number("offsetx"), from.number("offsety")});
      const std::string type = from.text("type");
      if (type == "group") {
        read_layers(from, layer, offset);
        continue;
      }
      layer.is_image = type == "imagelayer";
      if (type == "tilelayer" && !is_infinite_) read_cells(from, from, offset, layer);
      for (const Json& chunk : from.list("chunks"))
        read_cells(from, from.inner(chunk, ""), offset, layer);
      for (const Json& object : from.list("objects"))
        read_object(from.inner(object, ""), object, context, offset, layer);
      map_.layers.push_back(std::move(layer));
    }
  }

  [[nodiscard]] Vec2 in_tiles(Vec2 pixels) const {
    return {pixels.x / tile_pixels_.x, pixels.y / tile_pixels_.y};
  }

  void read_cells(const Element& from, const Element& chunk, Vec2 offset, Layer& layer) {
    if (length(offset) > farthest_tile) from.reject("its offset is too large");
    const auto left =
        chunk.whole("x", -farthest_tile, farthest_tile) + static_cast<int>(std::lround(offset.x));
    const auto top =
        chunk.whole("y", -farthest_tile, farthest_tile) + static_cast<int>(std::lround(offset.y));
    const int width = chunk.whole("width", 1, MapSize::max_side);
    const int count = width * chunk.whole("height", 1, MapSize::max_side);
    cells_ += static_cast<std::size_t>(count);
    if (cells_ > Map::max_cells)
      from.reject(fmt::format("a map's layers may have {} tiles together", Map::max_cells));
    int index = 0;
    for (const std::uint32_t number : decode_cells(from, chunk, static_cast<std::size_t>(count))) {
      if (number != 0)
        layer.cells.push_back(
            {left + index % width, top + index / width, tilesets_.find(number, numbering_, from)});
      ++index;
    }
  }

  std::optional<Placed> tile_of(const Element& own, const std::optional<Element>& template_file,
                                const std::optional<Element>& from_template) {
    const auto number = [](const Element& object) {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(object.number("gid")));
    };
    if (own.has("gid")) return tilesets_.find(number(own), numbering_, own);
    if (!template_file || !from_template || !from_template->has("gid")) return std::nullopt;
    Tilesets::Numbering& numbering = template_numberings_[own.path("template")];
    if (numbering.empty())
      tilesets_.add(template_file->inner((*template_file)["tileset"], ""), numbering);
    return tilesets_.find(number(*from_template), numbering, own);
  }

  void read_object(const Element& unnamed, const Json& json, const std::string& layer_context,
                   Vec2 offset, Layer& layer) {
    std::string context = fmt::format("{}, object {}", layer_context, unnamed.number("id"));
    if (const std::string name = unnamed.text("name"); !name.empty())
      context += fmt::format(" '{}'", truncated(name, max_name_bytes));
    const Element own = unnamed.inner(json, context);
    if (++objects_ > Map::max_objects)
      own.reject(fmt::format("a map may have {} objects", Map::max_objects));
    std::optional<Element> template_file;
    std::optional<Element> from_template;
    if (own.has("template")) {
      template_file = documents_.named_by(own, "template");
      from_template = template_file->inner((*template_file)["object"], "");
    }
    const ObjectSource source{own, from_template};
    // Text is a note for whoever edits the map.
    if (source.with("text").has("text")) return;

    Object object{.where = own.where(),
                  .name = source.with("name").text("name"),
                  .placed = tile_of(own, template_file, from_template)};
    if (object.placed) {
      object.class_name = map_.tiles[object.placed->tile].class_name;
      object.properties = map_.tiles[object.placed->tile].properties;
    }
    count_properties(own, object.properties.size());
    for (const Element* giver : {from_template ? &std::as_const(*from_template) : nullptr, &own}) {
      if (giver == nullptr) continue;
      if (!giver->class_name().empty()) object.class_name = giver->class_name();
      count_properties(own, giver->add_properties_to(object.properties));
    }
    place(source, offset, object);
    corners_ += object.outline.size();
    if (corners_ > Map::max_cells / 4) own.reject("the map's objects have too many corners");
    layer.objects.push_back(std::move(object));
  }

  void place(const ObjectSource& source, Vec2 offset, Object& object) const {
    const Vec2 size{source.number("width"), source.number("height")};
    const Vec2 position{source.own.number("x"), source.own.number("y")};
    const double rotation = source.number("rotation");
    const auto on_map = [&](Vec2 point) {
      return offset + in_tiles(position + turned(point, rotation * std::numbers::pi / 180));
    };
    object.outline =
        outline_of(source, size, object.placed ? tilesets_.origin_of(*object.placed) : Vec2{});
    object.centre = on_map(middle_of(object.outline));
    object.size = in_tiles(size);
    object.degrees = std::fmod(-rotation, 360);
    for (Vec2& corner : object.outline) corner = on_map(corner);
  }

  // An infinite map is as large as what is painted on it.
  void finish(const Element& root) {
    int left = 0;
    int top = 0;
    int right = is_infinite_ ? 0 : root.whole("width", 1, MapSize::max_side);
    int bottom = is_infinite_ ? 0 : root.whole("height", 1, MapSize::max_side);
    if (is_infinite_) {
      left = top = std::numeric_limits<int>::max();
      right = bottom = std::numeric_limits<int>::min();
      for (const Layer& layer : map_.layers) {
        for (const Cell& cell : layer.cells) {
          left = std::min(left, cell.x);
          top = std::min(top, cell.y);
          right = std::max(right, cell.x + 1);
          bottom = std::max(bottom, cell.y + 1);
        }
      }
      if (right < left) root.reject("the map has no tiles");
    }
    map_.width = right - left;
    map_.height = bottom - top;
    const auto from_bottom = [&](Vec2 point) { return Vec2{point.x - left, bottom - point.y}; };
    for (Layer& layer : map_.layers) {
      std::erase_if(layer.cells, [&](const Cell& cell) {
        return cell.x < left || cell.y < top || cell.x >= right || cell.y >= bottom;
      });
      for (Cell& cell : layer.cells) cell = {cell.x - left, bottom - 1 - cell.y, cell.placed};
      for (Object& object : layer.objects) {
        object.centre = from_bottom(object.centre);
        std::ranges::transform(object.outline, object.outline.begin(), from_bottom);
      }
    }
  }

  Map map_;
  Documents documents_;
  Tilesets tilesets_{documents_, map_.tiles};
  Tilesets::Numbering numbering_;
  std::map<std::string, Tilesets::Numbering> template_numberings_;
  Vec2 tile_pixels_;
  bool is_infinite_ = false;
  std::size_t layers_ = 0;
  std::size_t cells_ = 0;
  std::size_t objects_ = 0;
  std::size_t corners_ = 0;
  std::size_t properties_ = 0;
};

}  // namespace

Result<Map> read_map(const File& file, const std::string& path, const ReadFile& read_file) {
  try {
    return MapReader(read_file).read(file, path);
  } catch (const Fault& fault) {
    return tl::unexpected(fault.what());
  }
}

}  // namespace patina::tiled
