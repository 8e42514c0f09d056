#include "server/game/maps/maps.hpp"

#include "server/game/space/space.hpp"

namespace patina {
namespace {

struct Starts {
  std::vector<Area> areas;
};

}  // namespace

void add_maps(Setup& setup) {
  for (const Definition& map : setup.content.all("map")) {
    read_layout(setup.content.read(map), setup.content.directory("type"));
  }
}

Result<> open_map(World& world, Content& content, std::string_view name) {
  const auto number = content.directory("map").find(name);
  PATINA_TRY(number);
  Layout layout = read_layout(content.read(content.all("map")[*number]), content.directory("type"));
  world.write_resource<Grid>() = Grid(layout.tiles.size());
  world.write_resource<TileMap>() = std::move(layout.tiles);
  world.add_resource<Starts>(std::move(layout.starts));
  for (const auto& [type, ground] : layout.spawns) PATINA_TRY(spawn_at(world, type, ground));
  world.settle();
  return {};
}

Ground pick_start(World& world) {
  const auto below = [&](auto count) {
    return static_cast<decltype(count)>(world.random().below(static_cast<std::uint64_t>(count)));
  };
  const std::vector<Area>& areas = world.resource<Starts>().areas;
  const Area& area = areas[below(areas.size())];
  return {{area.x + below(area.width) + 0.5, area.y + below(area.height) + 0.5}, area.floor};
}

}  // namespace patina
