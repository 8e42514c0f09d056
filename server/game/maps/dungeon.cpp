#include "server/game/maps/dungeon.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/random.hpp"
#include "server/game/maps/map_values.hpp"

namespace patina {
namespace {

constexpr int corridor_width = 2;
// Of neighbours that are already joined some other way, so that a level has loops.
constexpr double shortcut_chance = 0.15;
// No spawn point is nearer to the start, so that nobody arrives in a fight.
constexpr double calm_metres = 9;

Vec2 middle_of(const Area& room) {
  const int x = room.x + room.width / 2;
  const int y = room.y + room.height / 2;
  return {x + 0.5, y + 0.5};
}

class Level {
 public:
  Level(const DungeonPlan& plan, int floor, Random& random, Layout& layout)
      : plan_(plan), floor_(floor), random_(random), layout_(layout) {}

  void build() {
    dig_rooms();
    const int first = between(0, plan_.columns * plan_.rows - 1);
    join_from(first, 1);
    raise_walls();
    const Vec2 start = middle_of(room(first).area);
    layout_.starts.push_back({tile_of(start.x) - 1, tile_of(start.y) - 1, 3, 3, floor_});
    const Vec2 end = middle_of(std::ranges::max(rooms_, {}, &Room::depth).area);
    layout_.spawns.push_back({floor_ + 1 < plan_.levels ? plan_.exit : plan_.goal, {end, floor_}});
    if (floor_ == 0 && plan_.entrance) layout_.spawns.push_back({*plan_.entrance, {start, floor_}});
    scatter_spawn_points(start, end);
  }

 private:
  struct Room {
    Area area{};
    int depth = 0;  // In rooms from the start. 0 until it is joined.
  };

  int between(int least, int most) {
    const int choices = most - least + 1;
    return least + static_cast<int>(random_.below(static_cast<std::uint64_t>(choices)));
  }
  Room& room(int number) { return rooms_[static_cast<std::size_t>(number)]; }

  template <class Element>
  Element take_any(std::vector<Element>& elements) {
    std::swap(elements[random_.below(elements.size())], elements.back());
    const Element taken = elements.back();
    elements.pop_back();
    return taken;
  }

  void dig_rooms() {
    const int pitch = layout_.tiles.size().width / plan_.columns;
    each_tile({0, 0, plan_.columns, plan_.rows}, [&](int column, int row) {
      const int width = between(plan_.least_side, plan_.most_side);
      const int height = between(plan_.least_side, plan_.most_side);
      rooms_.push_back({{column * pitch + between(1, pitch - width - 1),
                         row * pitch + between(1, pitch - height - 1), width, height, floor_}});
      fill(layout_.tiles, rooms_.back().area, Tile::open);
    });
  }

  // Depth first, which reaches every room of the grid.
  void join_from(int number, int depth) {
    room(number).depth = depth;
    std::vector<int> neighbours;
    if (number % plan_.columns > 0) neighbours.push_back(number - 1);
    if (number % plan_.columns < plan_.columns - 1) neighbours.push_back(number + 1);
    if (number >= plan_.columns) neighbours.push_back(number - plan_.columns);
    if (number / plan_.columns < plan_.rows - 1) neighbours.push_back(number + plan_.columns);
    while (!neighbours.empty()) {
      const int next = take_any(neighbours);
      const bool fresh = room(next).depth == 0;
      if (fresh || random_.chance(shortcut_chance))
        dig_corridor(room(number).area, room(next).area);
      if (fresh) join_from(next, depth + 1);
    }
  }

  void dig_corridor(const Area& from, const Area& to) {
    const int from_x = tile_of(middle_of(from).x);
    const int from_y = tile_of(middle_of(from).y);
    const int to_x = tile_of(middle_of(to).x);
    const int to_y = tile_of(middle_of(to).y);
    fill(layout_.tiles,
         {std::min(from_x, to_x), from_y, std::abs(to_x - from_x) + corridor_width, corridor_width,
          floor_},
         Tile::open);
    fill(layout_.tiles,
         {to_x, std::min(from_y, to_y), corridor_width, std::abs(to_y - from_y) + corridor_width,
          floor_},
         Tile::open);
  }

  void raise_walls() {
    TileMap& tiles = layout_.tiles;
    each_tile({0, 0, tiles.size().width, tiles.size().height}, [&](int x, int y) {
      if (tiles.tile(x, y, floor_) != Tile::open) return;
      each_tile({x - 1, y - 1, 3, 3}, [&](int beside_x, int beside_y) {
        if (tiles.solid(beside_x, beside_y, floor_))
          tiles.set_tile(beside_x, beside_y, floor_, Tile::wall);
      });
    });
  }

  void scatter_spawn_points(Vec2 start, Vec2 end) {
    std::vector<Vec2> free;
    for (const Room& room : rooms_) {
      each_tile(room.area, [&](int x, int y) {
        const Vec2 at{x + 0.5, y + 0.5};
        if (distance(at, start) >= calm_metres && distance(at, end) > 2) free.push_back(at);
      });
    }
    for (int count = 0; count < plan_.spawn_points && !free.empty(); ++count) {
      layout_.spawn_points.push_back(
          {take_any(free), floor_, Angle::from_degrees(random_.between(0, 360))});
    }
  }

  const DungeonPlan& plan_;
  int floor_;
  Random& random_;
  Layout& layout_;
  std::vector<Room> rooms_;  // Row by row.
};

}  // namespace

DungeonPlan read_dungeon(const Reader& reader, const Directory& types) {
  constexpr int max_rooms_across = 16;
  constexpr int max_side = 32;
  DungeonPlan plan{reader["levels"].whole(1, MapSize::max_floors)};
  const auto grid = reader["rooms"].tuple(2);
  plan.columns = grid[0].whole(2, max_rooms_across);
  plan.rows = grid[1].whole(1, max_rooms_across);
  if (reader["room_size"]) {
    const auto sides = reader["room_size"].tuple(2);
    plan.least_side = sides[0].whole(3, max_side);
    plan.most_side = sides[1].whole(plan.least_side, max_side);
  }
  plan.spawn_points = reader["spawn_points"].whole(0, 10'000, 0);
  plan.exit = read_type_id(reader["exit"], types);
  plan.goal = read_type_id(reader["goal"], types);
  if (reader["entrance"]) plan.entrance = read_type_id(reader["entrance"], types);
  return plan;
}

Layout generate_dungeon(const DungeonPlan& plan, std::uint64_t seed) {
  const int pitch = plan.most_side + 3;
  Layout layout{TileMap({plan.columns * pitch, plan.rows * pitch, plan.levels})};
  Random random(seed);
  for (int floor = 0; floor < plan.levels; ++floor) Level(plan, floor, random, layout).build();
  return layout;
}

}  // namespace patina
