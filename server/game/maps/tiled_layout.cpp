#include "server/game/maps/tiled_layout.hpp"

#include <algorithm>
#include <charconv>

#include "common/os/whole_file.hpp"
#include "common/text.hpp"
#include "server/content/files.hpp"
#include "server/game/assets/model_files.hpp"
#include "server/game/maps/map_values.hpp"
#include "server/game/maps/tiled_objects.hpp"

namespace patina {
namespace {

constexpr Range floor_numbers{0, MapSize::max_floors - 1};

// Such as "Floor 2" or "Floor 2 walls".
std::optional<int> floor_in_name(const std::string& name) {
  constexpr std::string_view word = "floor";
  const std::string lower = lower_case(trimmed(name));
  if (!lower.starts_with(word)) return std::nullopt;
  const std::string_view digits = trimmed(std::string_view(lower).substr(word.size()));
  int number = 0;
  const bool has_number = std::from_chars(digits.begin(), digits.end(), number).ec == std::errc{};
  return has_number ? std::optional(number) : std::nullopt;
}

Result<int> take_floor(tiled::Properties& properties, int otherwise) {
  const auto given = take_number(properties, "floor", floor_numbers);
  PATINA_TRY(given);
  const double floor = given->value_or(otherwise);
  if (floor != std::floor(floor) || floor < floor_numbers.min || floor > floor_numbers.max)
    return fail("its floor must be a whole number from 0 to {}", floor_numbers.max);
  return static_cast<int>(floor);
}

class TiledLayout {
 public:
  TiledLayout(Setup& setup, const TileKinds& kinds, const Pack& pack, tiled::Map map)
      : setup_(setup), kinds_(kinds), pack_(pack), map_(std::move(map)) {}

  std::optional<Layout> read() {
    if (!find_floors()) return std::nullopt;
    layout_.scenery.tile_looks = kinds_.looks();
    read_moods();
    TilePainter painter(layout_.tiles, layout_.scenery.stacks);
    for (std::size_t number = 0; number < map_.layers.size(); ++number)
      note(map_.layers[number].where, paint(map_.layers[number], floors_[number], painter));
    // An object would be blamed for the tiles that are missing.
    if (is_faulty_) return std::nullopt;
    TiledObjects objects(setup_.content, pack_.name, layout_);
    for (std::size_t number = 0; number < map_.layers.size(); ++number) {
      for (const tiled::Object& object : map_.layers[number].objects)
        note(object.where, add(object, map_.layers[number], floors_[number], objects));
    }
    return is_faulty_ ? std::nullopt : std::optional(std::move(layout_));
  }

 private:
  template <class T>
  bool note(const std::string& where, const Result<T>& result) {
    if (!result) setup_.content.reject(fmt::format("{}: {}", where, printable(result.error())));
    is_faulty_ = is_faulty_ || !result;
    return result.has_value();
  }

  bool find_floors() {
    std::vector<bool> has_tiles(MapSize::max_floors);
    for (tiled::Layer& layer : map_.layers) {
      int named = 0;
      for (const std::string& name : layer.names) named = floor_in_name(name).value_or(named);
      auto floor = take_floor(layer.properties, named);
      if (floor && *floor != named && floor_in_name(layer.names.back()))
        floor = fail("its name says floor {}, and the property 'floor' says {}", named, *floor);
      note(layer.where, floor);
      floors_.push_back(floor.value_or(0));
      if (!layer.cells.empty()) has_tiles[static_cast<std::size_t>(floors_.back())] = true;
    }
    const auto gap = std::ranges::find(has_tiles, false);
    const MapSize size{map_.width, map_.height, static_cast<int>(gap - has_tiles.begin())};
    if (size.floors == 0 || std::count(gap, has_tiles.end(), true) > 0)
      return note(map_.where,
                  Result<>(fail("floor {} has no tiles: floors count from 0", size.floors)));
    if (!note(map_.where,
              check_size(size).map_error([](const std::string& why) { return "the map " + why; })))
      return false;
    layout_.tiles = TileMap(size);
    return !is_faulty_;
  }

  void read_moods() {
    std::vector<FloorLook>& floors = layout_.scenery.floors;
    const auto whole = take_mood(map_.properties, setup_.content, pack_.name);
    floors.resize(static_cast<std::size_t>(layout_.tiles.size().floors),
                  {note(map_.where, whole) ? *whole : std::nullopt});
    for (std::size_t number = 0; number < map_.layers.size(); ++number) {
      const auto own = take_mood(map_.layers[number].properties, setup_.content, pack_.name);
      const auto floor = static_cast<std::size_t>(floors_[number]);
      if (note(map_.layers[number].where, own) && *own && floor < floors.size())
        floors[floor].mood = *own;
    }
  }

  // A class, or else the property `kind`, as layers had no class before Tiled 1.9.
  static Result<std::string> kind_name(const std::string& class_name,
                                       tiled::Properties properties) {
    if (!trimmed(class_name).empty()) return class_name;
    return take_text(properties, "kind").map([](const auto& name) { return name.value_or(""); });
  }

  // With the tile's own picture, unless the kind says how it looks.
  Result<TileKind> with_picture(TileKind kind, const tiled::Tile& tile) {
    std::vector<TileLook>& looks = layout_.scenery.tile_looks;
    TileLook look = kind.look ? looks[raw(*kind.look)] : TileLook{.form = form_of(kind.tile)};
    if (look.color || !look.view.empty() || !tile.image || kind.tile == Tile::air) return kind;
    const auto& [path, x, y, width, height, transparent] = *tile.image;
    const auto texture =
        add_texture(setup_, {pack_, path}, {{}, x, y, width, height, parse_color(transparent)});
    PATINA_TRY(texture);
    if (looks.size() >= TileLook::max_count)
      return fail("a map may use {} different tiles", TileLook::max_count);
    look.color = Color{255, 255, 255};
    look.top = *texture;
    looks.push_back(std::move(look));
    return TileKind{kind.tile, static_cast<TileLookId>(looks.size() - 1)};
  }

  Result<TileKind> kind_of(std::uint32_t number, const std::string& layer_kind) {
    const std::pair key{number, layer_kind};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const tiled::Tile& tile = map_.tiles[number];
    const auto kind = kind_name(tile.class_name, tile.properties)
                          .and_then([&](const std::string& own) {
                            const std::string& name = own.empty() ? layer_kind : own;
                            return name.empty() ? TileKind() : kinds_.find(name, pack_.name);
                          })
                          .and_then([&](TileKind plain) { return with_picture(plain, tile); });
    if (!kind) return fail("{}: {}", tile.name, kind.error());
    return known_[key] = *kind;
  }

  Result<> paint(const tiled::Layer& layer, int floor, TilePainter& painter) {
    if (layer.is_image)
      return fail("image layers are not shown: give it the property ignore = true");
    if (layer.cells.empty()) return {};
    const auto layer_kind = kind_name(layer.class_name, layer.properties);
    PATINA_TRY(layer_kind);
    for (const auto& [x, y, placed] : layer.cells) {
      const auto kind = kind_of(placed.tile, *layer_kind);
      PATINA_TRY(kind);
      PATINA_TRY(painter.paint(x, y, floor, *kind, placed.flips));
    }
    return {};
  }

  [[nodiscard]] bool is_only_a_kind(const std::string& name) const {
    const auto names = [&](const char* section) {
      return setup_.content.directory(section).find(lower_case(name), pack_.name).has_value();
    };
    return kinds_.find(name, pack_.name) && !names("type") && !names("model");
  }

  Result<> add(tiled::Object object, const tiled::Layer& layer, int layer_floor,
               TiledObjects& objects) {
    const auto floor = take_floor(object.properties, layer_floor);
    PATINA_TRY(floor);
    if (*floor >= layout_.tiles.size().floors) return fail("floor {} has no tiles", *floor);
    if (object.placed) {
      // A tile's kind is for the tile layers.
      const tiled::Tile& tile = map_.tiles[object.placed->tile];
      if (object.class_name == tile.class_name && is_only_a_kind(tile.class_name))
        object.class_name.clear();
      if (tile.properties.contains("kind")) object.properties.erase("kind");
    }
    if (object.class_name.empty()) object.class_name = layer.class_name;
    std::optional<TileLayer> picture;
    if (object.placed && object.class_name.empty()) {
      const auto kind = kind_of(object.placed->tile, "");
      PATINA_TRY(kind);
      if (kind->look) picture = {*kind->look, object.placed->flips};
      // Those of its tile are for the tile layers.
      for (const auto& [name, value] : map_.tiles[object.placed->tile].properties)
        object.properties.erase(name);
    }
    return objects.add(std::move(object), *floor, picture);
  }

  Setup& setup_;
  const TileKinds& kinds_;
  const Pack& pack_;
  tiled::Map map_;
  Layout layout_;
  std::vector<int> floors_;  // Of each layer.
  std::map<std::pair<std::uint32_t, std::string>, TileKind> known_;
  bool is_faulty_ = false;
};

}  // namespace

std::optional<Layout> read_tiled(Setup& setup, const TileKinds& kinds, const Reader& file,
                                 std::map<std::string, std::shared_ptr<const std::string>>& files) {
  const PackPath named = path_in(setup, file);
  const Pack& pack = named.pack;
  const tiled::ReadFile read_file = [&](const std::string& path) -> Result<tiled::File> {
    const auto found = find_file(pack.folder, path);
    PATINA_TRY(found);
    const auto bytes = read_bytes(*found);
    auto text = bytes.and_then(as_utf8);
    if (!text) return fail("the file '{}' {}", path, text.error());
    files[pack.name + "/" + found->lexically_relative(pack.folder).string()] =
        std::make_shared<const std::string>(*bytes);
    return tiled::File{printable(found->string()), std::move(*text)};
  };
  std::string path = named.typed;
  std::ranges::replace(path, '\\', '/');
  const auto text = read_file(path);
  if (!text) {
    file.reject(text.error());
    return std::nullopt;
  }
  auto map = tiled::read_map(*text, path, read_file);
  if (map) return TiledLayout(setup, kinds, pack, std::move(*map)).read();
  setup.content.reject(map.error());
  return std::nullopt;
}

}  // namespace patina
