#include "server/game/maps/maps.hpp"

#include <bitset>

#include "server/game/assets/model_files.hpp"
#include "server/game/maps/level_shift.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/read_layout.hpp"
#include "server/game/maps/tile_changes.hpp"
#include "server/game/maps/zones.hpp"
#include "server/game/scenery/moods.hpp"
#include "server/game/space/space.hpp"
#include "server/game/templates/templates.hpp"

namespace patina {
namespace {

std::uint64_t seed_of_run(const World& world) {
  return mix(world.seed(), static_cast<std::uint64_t>(run_number(world)));
}

Ground pick_among(World& world, const std::vector<Area>& areas) {
  const auto below = [&](auto count) {
    return static_cast<decltype(count)>(world.random().below(static_cast<std::uint64_t>(count)));
  };
  const Area& area = areas[below(areas.size())];
  return {{area.x + below(area.width) + 0.5, area.y + below(area.height) + 0.5}, area.floor};
}

std::vector<Layout::Spawn> draw_spawns(const World& world, const Layout& layout) {
  std::vector<Layout::Spawn> spawns = layout.spawns;
  Random random(mix(seed_of_run(world), "spawn points"));
  for (const Ground& point : layout.spawn_points) {
    const int level = point.floor - (layout.levels.include(point.floor) ? layout.levels.first : 0);
    if (const TypeId* type = spawn_table(world, level).draw(random)) {
      spawns.push_back({.type = *type, .ground = point, .by_chance = true});
    }
  }
  return spawns;
}

Result<> publish(World& world, const Definition& map, Scenery scenery) {
  auto& catalog = world.write_resource<Catalog>();
  catalog.scenery = std::move(scenery);
  const std::size_t bytes = encode(catalog).size();
  if (bytes <= Catalog::max_bytes) return check_look_parts(world);
  return fail("with the map {}, the packs' looks take {} bytes, and the limit is {}", map.name,
              bytes, Catalog::max_bytes);
}

void shift_revealed(World& world, const Inherited& /*from*/) {
  const auto& shift = world.resource<LevelShift>();
  if (!shift.moves_anything()) return;
  for (const EntityId who : world.all_with<Revealed>()) {
    const std::bitset<MapSize::max_floors> before = world.get<Revealed>(who).floors;
    world.remove<Revealed>(who);
    for (int floor = 0; floor < MapSize::max_floors; ++floor) {
      const auto after = shift.floor_after(floor);
      if (after && before[static_cast<std::size_t>(floor)]) reveal_floor(world, who, *after);
    }
  }
}

}  // namespace

int run_number(const Scope& scope) {
  const auto* run = scope.find<Run>(the_world);
  return run != nullptr ? run->number : 0;
}

Result<> open_map(World& world, Content& content, std::string_view name) {
  const auto number = content.directory("map").find(name);
  PATINA_TRY(number);
  const Definition& definition = content.all("map")[*number];
  const auto lay_out = [&sources = world.resource<MapSources>(), &definition](std::uint64_t seed) {
    return read_layout(sources, definition, seed);
  };
  Layout layout = lay_out(seed_of_run(world));
  world.write_resource<OpenMap>() = {definition.name, lay_out,     layout.starts,
                                     layout.levels,   layout.team, draw_spawns(world, layout),
                                     layout.zones};
  PATINA_TRY(publish(world, definition, std::move(layout.scenery)));
  set_map(world, std::move(layout.tiles));
  apply_tile_changes(world);
  return {};
}

void lay_out_run(World& world) {
  auto& map = world.write_resource<OpenMap>();
  Layout layout = map.lay_out(seed_of_run(world));
  map.starts = layout.starts;
  map.spawns = draw_spawns(world, layout);
  world.write_resource<TileMap>() = std::move(layout.tiles);
  forget_changes_to_levels(world);
  apply_tile_changes(world);
}

std::optional<Ground> pick_start_on(World& world, int floor) {
  std::vector<Area> areas = world.resource<OpenMap>().starts;
  std::erase_if(areas, [floor](const Area& area) { return area.floor != floor; });
  if (areas.empty()) return std::nullopt;
  return pick_among(world, areas);
}

Ground pick_start(World& world, int floor) {
  const auto& map = world.resource<OpenMap>();
  if (!map.levels.hide(floor)) {
    std::vector<Area> areas = map.starts;
    std::erase_if(areas, [&](const Area& area) { return map.levels.hide(area.floor); });
    return pick_among(world, areas);
  }
  if (const auto start = pick_start_on(world, floor)) return *start;
  return *pick_start_on(world, std::ranges::min(map.starts, {}, &Area::floor).floor);
}

void add_maps(Setup& setup) {
  setup.world.declare<Run>(is_the_world);
  setup.world.declare_local<Revealed>();
  setup.world.add_resource<OpenMap>();
  setup.world.add_resource<SpawnRecord>();
  setup.world.add_resource<LevelShift>();
  setup.world.observe<Inherited>(shift_revealed);
  add_tile_changes(setup);
  read_moods(setup);
  read_map_files(setup);
  bool has_zones = false;
  for (const Definition& map : setup.content.all("map")) {
    const Layout layout = read_layout(setup.world.resource<MapSources>(), map, 0);
    has_zones = has_zones || !layout.zones.empty();
  }
  add_zones(setup, has_zones);
}

}  // namespace patina
