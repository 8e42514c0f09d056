#include "client/view/scene/lighting.hpp"

#include <algorithm>
#include <ranges>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr double fade_seconds = 0.4;
constexpr float teleport_metres = 8;
constexpr float least_brightness = 0.3F;

float brightness_of(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

glm::vec3 sky_of(const Mood& mood, const ViewContext& context, const Camera& camera) {
  if (mood.sky) return to_unit(*mood.sky);
  if (mood.fog) return to_unit(mood.fog->color);
  const bool is_outdoors = camera.first_person() && !context.map_hidden;
  return to_unit(is_outdoors ? palette::daylight : palette::beyond_map) * to_unit(mood.ambient);
}

void keep_nearest(std::vector<PlacedLight>& lights, glm::vec2 centre) {
  // Those on the floors below shine only there, where nothing is lit.
  std::erase_if(lights,
                [](const PlacedLight& light) { return light.at.z < -0.2F || light.radius <= 0; });
  if (lights.size() <= max_lights) return;
  std::ranges::nth_element(lights, lights.begin() + max_lights, {}, [&](const PlacedLight& light) {
    return glm::distance(glm::vec2(light.at), centre);
  });
  lights.resize(max_lights);
}

void find_occluders(const ViewContext& context, const Ground& own, Occluders& occluders) {
  constexpr int side = Occluders::side;
  const glm::ivec2 origin = glm::ivec2(tile_of(own.at.x), tile_of(own.at.y)) - side / 2;
  occluders.origin = origin;
  auto* tile = occluders.tiles.data();
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      *tile++ = context.map.tile(origin.x + x, origin.y + y, own.floor) == Tile::wall ? 255 : 0;
  }
  for (const Outline& door : context.mirror.obstacles()) {
    const glm::ivec2 at = glm::ivec2(tile_of(door.centre.x), tile_of(door.centre.y)) - origin;
    const int index = at.y * side + at.x;
    if (door.floor == own.floor && at == glm::clamp(at, 0, side - 1) &&
        fills_a_gap(context.map, {door.centre, door.floor}))
      occluders.tiles[static_cast<std::size_t>(index)] = 255;
  }
}

}  // namespace

const Mood* mood_at(const Catalog& catalog, const Ground& place) {
  const Scenery& scenery = catalog.scenery;
  for (const MoodArea& area : scenery.mood_areas | std::views::reverse) {
    const int x = tile_of(place.at.x) - area.x;
    const int y = tile_of(place.at.y) - area.y;
    if (area.floor == place.floor && x >= 0 && y >= 0 && x < area.width && y < area.height)
      return &catalog.moods[raw(area.mood)];
  }
  const auto floor = static_cast<std::size_t>(place.floor);
  const auto mood = floor < scenery.floors.size() ? scenery.floors[floor].mood : std::nullopt;
  return mood ? &catalog.moods[raw(*mood)] : nullptr;
}

bool fills_a_gap(const TileMap& map, const Ground& ground) {
  const auto is_wall = [&](int across, int along) {
    return map.tile(tile_of(ground.at.x) + across, tile_of(ground.at.y) + along, ground.floor) ==
           Tile::wall;
  };
  return (is_wall(-1, 0) && is_wall(1, 0)) || (is_wall(0, -1) && is_wall(0, 1));
}

bool is_lit(const Frame& frame, const TileMap& map, const Ground& place) {
  const glm::vec2 at{place.at.x, place.at.y};
  if (glm::distance(at, frame.atmosphere.centre) > frame.atmosphere.fog_metres.y) return false;
  float brightness = brightness_of(frame.atmosphere.ambient);
  for (const PlacedLight& light : frame.solids.lights) {
    if (brightness >= least_brightness) break;
    const float share =
        glm::smoothstep(0.F, 1.F, 1 - glm::distance(at, glm::vec2(light.at)) / light.radius);
    if (share > 0 && map.clear_between({light.at.x, light.at.y}, place.at, place.floor))
      brightness += share * brightness_of(light.color);
  }
  return brightness >= least_brightness;
}

void Lighting::apply(const ViewContext& context, const VisibleSet& visible, Frame& frame) {
  const Mood* found = mood_at(context.catalog, visible.own);
  const Mood mood = found != nullptr ? *found : Mood();
  const glm::vec3 feet{visible.own.at.x, visible.own.at.y, 0};
  Shown now{{.ambient = to_unit(mood.ambient), .centre = feet},
            sky_of(mood, context, visible.camera),
            {feet},
            visible.own.floor,
            context.seconds};
  if (mood.fog) now.atmosphere.fog_metres = {mood.fog->start, mood.fog->end + 0.01F};
  now.atmosphere.fog_color = mood.fog ? to_unit(mood.fog->color) : now.sky;
  if (mood.own_light) {
    frame.solids.add(*mood.own_light, placed(feet));
    now.own_light = frame.solids.lights.back();
    frame.solids.lights.pop_back();
  }
  if (shown_ && shown_->floor == now.floor &&
      glm::distance(shown_->atmosphere.centre, now.atmosphere.centre) < teleport_metres) {
    const auto kept = static_cast<float>(std::exp((shown_->seconds - now.seconds) / fade_seconds));
    const auto fade = [kept](auto& value, auto before) { value = glm::mix(value, before, kept); };
    fade(now.sky, shown_->sky);
    fade(now.atmosphere.ambient, shown_->atmosphere.ambient);
    fade(now.atmosphere.fog_color, shown_->atmosphere.fog_color);
    // By ratios, as no fog is one that is far away.
    now.atmosphere.fog_metres *=
        glm::pow((shown_->atmosphere.fog_metres + 0.01F) / (now.atmosphere.fog_metres + 0.01F),
                 glm::vec2(kept));
    fade(now.own_light.color, shown_->own_light.color);
    fade(now.own_light.radius, shown_->own_light.radius);
  }
  shown_ = now;

  const glm::u8vec3 sky = glm::round(now.sky * 255.F);
  frame.sky = {sky.r, sky.g, sky.b};
  frame.atmosphere = now.atmosphere;
  frame.music = mood.music;
  frame.ambience = mood.ambience;
  if (now.own_light.radius > 0.1F) frame.solids.lights.push_back(now.own_light);
  keep_nearest(frame.solids.lights, feet);
  if (!frame.solids.lights.empty()) find_occluders(context, visible.own, frame.occluders);
}

}  // namespace patina
