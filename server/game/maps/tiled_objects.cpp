#include "server/game/maps/tiled_objects.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "common/text.hpp"
#include "server/game/space/space.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::size_t max_area_objects = 1024;
constexpr std::size_t max_areas = 65'536;

// By its name in any letter case.
std::optional<tiled::Property> take(tiled::Properties& properties, const char* name) {
  const auto found = std::ranges::find(properties, name,
                                       [](const auto& entry) { return lower_case(entry.first); });
  if (found == properties.end()) return std::nullopt;
  return std::move(properties.extract(found).mapped());
}

// The tiles whose middles it covers. Rows that are alike make one area.
std::vector<Area> areas_under(const tiled::Object& object, MapSize size, int floor) {
  std::vector<Area> areas;
  const std::vector<Vec2>& corners = object.outline;
  const auto first_from = [](double edge, int limit) {
    return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), 0, limit));
  };
  const auto [low, high] = corners.empty() ? std::ranges::minmax_result<Vec2>()
                                           : std::ranges::minmax(corners, {}, &Vec2::y);
  for (int y = first_from(low.y, size.height);
       y < first_from(high.y, size.height) && areas.size() <= max_areas; ++y) {
    const double middle = y + 0.5;
    std::vector<int> crossings;
    Vec2 from = corners.back();
    for (const Vec2 to : corners) {
      if ((from.y <= middle) != (to.y <= middle))
        crossings.push_back(
            first_from(from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y), size.width));
      from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t at = 0; at + 1 < crossings.size(); at += 2) {
      const Area row{crossings[at], y, crossings[at + 1] - crossings[at], 1, floor};
      Area* last = areas.empty() ? nullptr : &areas.back();
      if (last != nullptr && last->x == row.x && last->width == row.width &&
          last->y + last->height == y) {
        ++last->height;
      } else if (row.width > 0) {
        areas.push_back(row);
      }
    }
  }
  return areas;
}

Result<> check_inside(const tiled::Object& object, MapSize size) {
  const auto [x, y] = object.centre;
  if (x >= 0 && y >= 0 && x < size.width && y < size.height) return {};
  return fail("it is outside the map");
}

Result<double> take_facing(tiled::Object& object) {
  return take_number(object.properties, "facing", model_turns)
      .map([&](std::optional<double> degrees) { return degrees.value_or(object.degrees); });
}

Result<PointLight> take_light(tiled::Properties& properties) {
  PointLight light = usual_light;
  for (const auto& [name, member, most] :
       {std::tuple{"radius", &PointLight::radius, PointLight::max_radius},
        {"intensity", &PointLight::intensity, PointLight::max_intensity},
        {"flicker", &PointLight::flicker, 1.F}}) {
    const auto number = take_number(properties, name, {0, most});
    PATINA_TRY(number);
    light.*member = static_cast<float>(number->value_or(light.*member));
  }
  const auto text = take_text(properties, "color");
  PATINA_TRY(text);
  const std::optional<Color> color = *text ? parse_color(**text) : light.color;
  if (!color) return fail("the property 'color' must be a colour");
  light.color = *color;
  return light;
}

}  // namespace

Result<std::optional<double>> take_number(tiled::Properties& properties, const char* name,
                                          Range range) {
  const auto value = take(properties, name);
  if (!value) return std::nullopt;
  double number = std::nan("");
  if (const auto* whole = std::get_if<std::int64_t>(&*value)) number = static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&*value)) number = *real;
  if (const auto* text = std::get_if<std::string>(&*value)) {
    const std::string_view digits = trimmed(*text);
    if (std::from_chars(digits.begin(), digits.end(), number).ptr != digits.end())
      number = std::nan("");
  }
  if (number >= range.min && number <= range.max) return number;
  return fail("the property '{}' must be a number from {} to {}", name, range.min, range.max);
}

Result<std::optional<std::string>> take_text(tiled::Properties& properties, const char* name) {
  const auto value = take(properties, name);
  if (!value) return std::nullopt;
  const auto* text = std::get_if<std::string>(&*value);
  if (text == nullptr) return fail("the property '{}' must be a string", name);
  return trimmed(*text).empty() ? std::nullopt : std::optional<std::string>(trimmed(*text));
}

Result<std::optional<MoodId>> take_mood(tiled::Properties& properties, const Content& content,
                                        const std::string& pack) {
  const auto name = take_text(properties, "mood");
  PATINA_TRY(name);
  if (!*name) return std::nullopt;
  return content.directory("mood").find(**name, pack).map([](std::size_t number) {
    return std::optional(static_cast<MoodId>(number));
  });
}

Result<> TiledObjects::add_areas(tiled::Object& object, int floor, bool is_zone) {
  if (++area_objects_ > max_area_objects)
    return fail("a map may have {} starts and zones", max_area_objects);
  std::vector<Area> areas = areas_under(object, layout_.tiles.size(), floor);
  if (areas.empty()) {
    PATINA_TRY(check_inside(object, layout_.tiles.size()));
    areas = {{.x = tile_of(object.centre.x), .y = tile_of(object.centre.y), .floor = floor}};
  }
  if (layout_.zones.size() + layout_.starts.size() + areas.size() > max_areas)
    return fail("a map's starts and zones may make {} rectangles", max_areas);
  if (!is_zone) {
    if (!std::ranges::all_of(areas, [&](const Area& area) { return is_open(layout_.tiles, area); }))
      return fail("it covers a wall, or a place without a tile");
    layout_.starts.insert(layout_.starts.end(), areas.begin(), areas.end());
    return {};
  }
  const std::string name = lower_case(trimmed(object.name));
  if (const auto valid = check_id(name); !valid)
    return fail("a zone needs a name: {}", valid.error());
  const auto mood = take_mood(object.properties, content_, pack_);
  PATINA_TRY(mood);
  for (const Area& area : areas) {
    layout_.zones.push_back({name, area});
    if (*mood)
      layout_.scenery.mood_areas.push_back(
          {**mood, area.x, area.y, area.width, area.height, floor});
  }
  return {};
}

Result<> TiledObjects::add_spawn(tiled::Object& object, int floor, TypeId type) {
  const auto facing = take_facing(object);
  PATINA_TRY(facing);
  Layout::Spawn spawn{.type = type,
                      .ground = {object.centre, floor, Angle::from_degrees(*facing)},
                      .holds_at = object.where,
                      .fields_at = object.where};
  PATINA_TRY(check_ground(layout_.tiles, spawn.ground));
  const auto holds = take_text(object.properties, "holds");
  PATINA_TRY(holds);
  std::string names = holds->value_or("");
  std::ranges::replace(names, ',', ' ');
  std::istringstream words(names);
  for (std::string word; words >> word;) {
    const auto item = content_.directory("type").find(word, pack_);
    PATINA_TRY(item);
    spawn.holds.push_back(static_cast<TypeId>(*item));
  }
  for (const auto& [name, value] : std::exchange(object.properties, {}))
    spawn.fields.emplace(name, std::visit([](const auto& plain) { return Value(plain); }, value));
  layout_.spawns.push_back(std::move(spawn));
  return {};
}

Result<> TiledObjects::add_decoration(tiled::Object& object, int floor, Decoration decoration) {
  PATINA_TRY(check_inside(object, layout_.tiles.size()));
  const auto facing = take_facing(object);
  const auto height = take_number(object.properties, "height", {0, 100});
  const auto scale = take_number(object.properties, "scale", model_sizes);
  PATINA_TRY(facing);
  PATINA_TRY(height);
  PATINA_TRY(scale);
  const Vec2 size = (decoration.picture ? object.size : Vec2{1, 1}) * scale->value_or(1);
  if (length(size) > 2 * model_sizes.max) return fail("it is too large");
  decoration.at = {static_cast<float>(object.centre.x), static_cast<float>(object.centre.y),
                   static_cast<float>(height->value_or(0))};
  decoration.floor = floor;
  decoration.degrees = static_cast<float>(*facing);
  decoration.scale = {static_cast<float>(size.x), static_cast<float>(size.y),
                      static_cast<float>(scale->value_or(1))};
  layout_.scenery.decorations.push_back(decoration);
  return {};
}

Result<> TiledObjects::add_by_class(tiled::Object& object, int floor,
                                    std::optional<TileLayer> picture) {
  const std::string kind = lower_case(trimmed(object.class_name));
  if (kind.empty()) {
    if (picture) return add_decoration(object, floor, {.picture = picture});
    return fail("it needs a class: a type, a model, start, zone, light or spawn_point");
  }
  if (kind == "start" || kind == "zone") return add_areas(object, floor, kind == "zone");
  if (kind == "spawn_point") {
    const Ground point{object.centre, floor};
    return check_ground(layout_.tiles, point).map([&] { layout_.spawn_points.push_back(point); });
  }
  if (kind == "light") {
    const auto light = take_light(object.properties);
    PATINA_TRY(light);
    return add_decoration(object, floor, {.light = *light});
  }
  const auto type = content_.directory("type").find(kind, pack_);
  if (type && kind != "decoration") return add_spawn(object, floor, static_cast<TypeId>(*type));
  const auto named =
      kind == "decoration" ? take_text(object.properties, "model") : std::optional(kind);
  PATINA_TRY(named);
  if (!*named) return fail("it needs the property 'model'");
  const auto model = content_.directory("model").find(**named, pack_);
  if (!model) return tl::unexpected(kind == "decoration" ? model.error() : type.error());
  return add_decoration(object, floor, {.model = static_cast<ModelId>(*model)});
}

Result<> TiledObjects::add(tiled::Object object, int floor, std::optional<TileLayer> picture) {
  PATINA_TRY(add_by_class(object, floor, picture));
  if (object.properties.empty()) return {};
  return fail("the property '{}' means nothing for it", object.properties.begin()->first);
}

}  // namespace patina
