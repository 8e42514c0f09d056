#include "server/game/maps/maps.hpp"

#include "server/game/pickups/pickups.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

struct Starts {
  std::vector<Area> areas;
};

}  // namespace

void add_maps(Setup& setup) {
  setup.world.declare<Revealed>();
  for (const Definition& map : setup.content.all("map")) {
    read_layout(setup.content.read(map), setup.content.directory("type"));
  }
}

Result<> open_map(World& world, Content& content, std::string_view name) {
  const auto number = content.directory("map").find(name);
  PATINA_TRY(number);
  Layout layout = read_layout(content.read(content.all("map")[*number]), content.directory("type"));
  set_map(world, std::move(layout.tiles));
  world.add_resource<Starts>(std::move(layout.starts));
  for (const auto& [type, ground, holds] : layout.spawns) {
    const auto id = spawn_at(world, type, ground);
    PATINA_TRY(id);
    for (const TypeId item : holds) {
      if (const auto given = give(world, *id, item); !given) {
        return fail("map '{}', at ({}, {}): {}", name, ground.at.x, ground.at.y, given.error());
      }
    }
  }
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
