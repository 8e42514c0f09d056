#include "proto/catalog/codec.hpp"

namespace patina {
namespace {

constexpr std::uint32_t flip_count = tile_flips::all + 1;

std::uint32_t on_wire(int whole) { return static_cast<std::uint32_t>(whole); }
std::uint32_t on_wire(TileLayer layer) { return raw(layer.look) * flip_count + layer.flips; }

void pack_texture(const TileTexture& texture, pb::TileTexture& message) {
  message.set_asset(raw(texture.asset));
  message.set_x(on_wire(texture.x));
  message.set_y(on_wire(texture.y));
  message.set_width(on_wire(texture.width));
  message.set_height(on_wire(texture.height));
  if (texture.transparent) message.set_transparent(texture.transparent->to_rgb());
}

void pack_look(const TileLook& look, pb::TileLook& message) {
  message.set_form(static_cast<pb::TileLook::Form>(look.form));
  message.set_height(look.height);
  if (look.color) message.set_color(look.color->to_rgb());
  if (look.top) pack_texture(*look.top, *message.mutable_top());
  if (look.side) pack_texture(*look.side, *message.mutable_side());
  pack(look.view, *message.mutable_view());
}

void pack_decoration(const Decoration& decoration, pb::Decoration& message) {
  pack(decoration.at, *message.mutable_at());
  message.set_floor(on_wire(decoration.floor));
  message.set_degrees(decoration.degrees);
  if (const auto [x, y, z] = decoration.scale; x != 1 || y != 1 || z != 1)
    pack(decoration.scale, *message.mutable_scale());
  if (decoration.model) message.set_model(raw(*decoration.model));
  if (decoration.picture) message.set_picture(on_wire(*decoration.picture));
  if (decoration.light) pack(*decoration.light, *message.mutable_light());
}

void pack_floor(const FloorLook& floor, pb::FloorLook& message) {
  if (floor.mood) message.set_mood(raw(*floor.mood));
  if (floor.open) message.set_open(raw(*floor.open));
  if (floor.low_wall) message.set_low_wall(raw(*floor.low_wall));
  if (floor.wall) message.set_wall(raw(*floor.wall));
}

void pack_area(const MoodArea& area, pb::MoodArea& message) {
  message.set_mood(raw(area.mood));
  message.set_x(on_wire(area.x));
  message.set_y(on_wire(area.y));
  message.set_width(on_wire(area.width));
  message.set_height(on_wire(area.height));
  message.set_floor(on_wire(area.floor));
}

struct SceneryUnpacker {
  CatalogChecks& checks;

  [[nodiscard]] MoodId mood(std::uint32_t value) const {
    return MoodId{checks.below(value, checks.whole().moods_size(), "a bad mood")};
  }

  [[nodiscard]] TileLookId look_id(std::uint32_t value) const {
    return TileLookId{
        checks.below(value, checks.whole().scenery().tile_looks_size(), "a bad tile look")};
  }

  [[nodiscard]] TileLayer layer(std::uint32_t value) const {
    return {look_id(value / flip_count), value % flip_count};
  }

  [[nodiscard]] TileTexture texture(const pb::TileTexture& message) const {
    TileTexture read{checks.asset(message.asset()), checks.count(message.x(), 0),
                     checks.count(message.y(), 0), checks.count(message.width(), 1),
                     checks.count(message.height(), 1)};
    if (message.has_transparent()) read.transparent = Color::from_rgb(message.transparent());
    return read;
  }

  [[nodiscard]] TileLook look(const pb::TileLook& message) const {
    TileLook read{.form = checks.choice(message.form(), TileLook::Form::wall),
                  .height = checks.up_to(message.height(), 100),
                  .view = checks.view(message.view())};
    if (message.has_color()) read.color = Color::from_rgb(message.color());
    if (message.has_top()) read.top = texture(message.top());
    if (message.has_side()) read.side = texture(message.side());
    return read;
  }

  [[nodiscard]] TileStack stack(const pb::TileStack& message) const {
    TileStack read{static_cast<Tile>(checks.below(message.tile(), tile_kinds, "an unknown tile"))};
    for (const std::uint32_t value : message.layers()) read.layers.push_back(layer(value));
    checks.require(read.layers.size() <= TileStack::max_layers, "a tile of too many layers");
    return read;
  }

  [[nodiscard]] Decoration decoration(const pb::Decoration& message) const {
    Decoration read{checks.vector(message.at()), checks.count(message.floor(), 0),
                    checks.number(message.degrees())};
    if (message.has_scale()) read.scale = checks.vector(message.scale());
    if (message.has_model()) read.model = checks.model_id(message.model());
    if (message.has_picture()) read.picture = layer(message.picture());
    if (message.has_light()) read.light = unpack(checks, message.light());
    return read;
  }

  [[nodiscard]] FloorLook floor(const pb::FloorLook& message) const {
    FloorLook read;
    if (message.has_mood()) read.mood = mood(message.mood());
    if (message.has_open()) read.open = look_id(message.open());
    if (message.has_low_wall()) read.low_wall = look_id(message.low_wall());
    if (message.has_wall()) read.wall = look_id(message.wall());
    return read;
  }

  [[nodiscard]] MoodArea area(const pb::MoodArea& message) const {
    return {mood(message.mood()),
            checks.count(message.x(), 0),
            checks.count(message.y(), 0),
            checks.count(message.width(), 1),
            checks.count(message.height(), 1),
            checks.count(message.floor(), 0)};
  }
};

}  // namespace

void pack(const Mood& mood, pb::Mood& message) {
  if (mood.sky) message.set_sky(mood.sky->to_rgb());
  message.set_ambient(mood.ambient.to_rgb());
  if (mood.fog) {
    message.set_fog_color(mood.fog->color.to_rgb());
    message.set_fog_start(mood.fog->start);
    message.set_fog_end(mood.fog->end);
  }
  if (mood.own_light) pack(*mood.own_light, *message.mutable_own_light());
  if (mood.music) message.set_music(raw(*mood.music));
  if (mood.ambience) message.set_ambience(raw(*mood.ambience));
}

Mood unpack(CatalogChecks& checks, const pb::Mood& message) {
  Mood mood{.ambient = Color::from_rgb(message.ambient())};
  if (message.has_sky()) mood.sky = Color::from_rgb(message.sky());
  if (message.has_fog_color()) {
    mood.fog = Fog{Color::from_rgb(message.fog_color()),
                   checks.up_to(message.fog_start(), message.fog_end()),
                   checks.up_to(message.fog_end(), Fog::max_metres)};
  }
  if (message.has_own_light()) mood.own_light = unpack(checks, message.own_light());
  if (message.has_music()) mood.music = checks.sound_id(message.music());
  if (message.has_ambience()) mood.ambience = checks.sound_id(message.ambience());
  return mood;
}

void pack(const Scenery& scenery, pb::Scenery& message) {
  for (const TileLook& look : scenery.tile_looks) pack_look(look, *message.add_tile_looks());
  for (const TileStack& stack : scenery.stacks) {
    pb::TileStack& entry = *message.add_stacks();
    entry.set_tile(raw(stack.tile));
    for (const TileLayer layer : stack.layers) entry.add_layers(on_wire(layer));
  }
  for (const Decoration& decoration : scenery.decorations)
    pack_decoration(decoration, *message.add_decorations());
  for (const FloorLook& floor : scenery.floors) pack_floor(floor, *message.add_floors());
  for (const MoodArea& area : scenery.mood_areas) pack_area(area, *message.add_mood_areas());
}

Scenery unpack(CatalogChecks& checks, const pb::Scenery& message) {
  const auto fits = [](const auto& list, std::size_t limit) {
    return static_cast<std::size_t>(list.size()) <= limit;
  };
  checks.require(fits(message.tile_looks(), TileLook::max_count) &&
                     fits(message.stacks(), TileStack::max_count) &&
                     fits(message.decorations(), Decoration::max_count) &&
                     fits(message.floors(), MapSize::max_floors) &&
                     fits(message.mood_areas(), MoodArea::max_count),
                 "too much scenery");
  if (!checks.problem().empty()) return {};
  const SceneryUnpacker unpacker{checks};
  Scenery read;
  for (const auto& entry : message.tile_looks()) read.tile_looks.push_back(unpacker.look(entry));
  for (const auto& entry : message.stacks()) read.stacks.push_back(unpacker.stack(entry));
  for (const auto& entry : message.decorations())
    read.decorations.push_back(unpacker.decoration(entry));
  for (const auto& entry : message.floors()) read.floors.push_back(unpacker.floor(entry));
  for (const auto& entry : message.mood_areas()) read.mood_areas.push_back(unpacker.area(entry));
  return read;
}

}  // namespace patina
