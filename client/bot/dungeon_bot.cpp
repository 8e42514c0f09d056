#include "client/bot/dungeon_bot.hpp"

#include <algorithm>

#include "client/bot/bot.hpp"

namespace patina {
namespace {

constexpr double near_foe_metres = 5;
constexpr double strike_metres = 1.5;
constexpr double loot_metres = 8;
constexpr double reach_metres = 0.7;
constexpr double corner_metres = 0.3;
constexpr double plan_seconds = 0.4;
// Long enough, on a near server, to see what came of a press.
constexpr double press_seconds = 0.2;

bool borders_unknown(const TileMap& map, const Waypoint& tile) {
  const int x = tile_of(tile.at.x);
  const int y = tile_of(tile.at.y);
  const auto unknown = [&](int at_x, int at_y) {
    return at_x >= 0 && at_y >= 0 && at_x < map.size().width && at_y < map.size().height &&
           map.tile(at_x, at_y, tile.floor) == Tile::none;
  };
  return unknown(x - 1, y) || unknown(x + 1, y) || unknown(x, y - 1) || unknown(x, y + 1);
}

}  // namespace

DungeonBot::DungeonBot(const Catalog& catalog)
    : keys_(catalog),
      health_(catalog.key("health")),
      max_health_(catalog.key("max_health")),
      team_(catalog.key("team")),
      exit_(catalog.key("exit")),
      goal_(catalog.key("goal")) {}

Input DungeonBot::decide(const Client& client, const Mirrored& self) {
  const Ground body = client.drawn(self);
  const auto [foe, loot, way_on] = look(client, self, body);
  const Mirrored* target = foe != nullptr ? foe : loot != nullptr ? loot : way_on;
  const auto goal = target != nullptr ? std::optional(client.drawn(*target).at) : std::nullopt;
  const bool arrived =
      goal && distance(*goal, body.at) < (foe != nullptr ? strike_metres : reach_metres);
  Input input;
  if (!arrived) input.move = heading(client, body, goal);
  const Vec2 ahead = foe != nullptr ? *goal - body.at : input.move;
  if (ahead != Vec2{}) aim_ = Angle::toward(ahead);
  input.aim = aim_;

  if (++ticks_ % client.rate().ticks(press_seconds) != 0) return input;
  const bool hurt = self.state.number(health_) < self.state.number(max_health_) * 0.7;
  if (foe == nullptr && hurt && hold(client, ItemKind::supply, input)) {
    input.pressed.add(Button::use);
  } else if (!input.select) {
    hold(client, ItemKind::melee, input);
    if (arrived) input.pressed.add(foe != nullptr ? Button::use : Button::interact);
  }
  return input;
}

DungeonBot::Sights DungeonBot::look(const Client& client, const Mirrored& self,
                                    const Ground& body) const {
  Sights sights;
  const auto rank = [&](const Mirrored& entity) {
    return std::pair{distance(client.drawn(entity).at, body.at), entity.id};
  };
  const auto offer = [&](const Mirrored*& nearest, const Mirrored& entity) {
    if (nearest == nullptr || rank(entity) < rank(*nearest)) nearest = &entity;
  };
  for (const auto& [id, entity] : client.mirror().entities()) {
    const auto* ground = std::get_if<Ground>(&entity.location);
    if (ground == nullptr || ground->floor != body.floor) continue;
    const auto is_within = [&](double metres) {
      return distance(ground->at, body.at) < metres &&
             client.map().clear_between(body.at, ground->at, body.floor);
    };
    const Bundle& state = entity.state;
    if (state.get<bool>(exit_) || state.get<bool>(goal_)) {
      offer(sights.way_on, entity);
    } else if (client.catalog().type(entity.type).round) {
      const bool hostile = entity.type != self.type && state.number(health_) > 0 &&
                           state.get<std::string>(team_) != self.state.get<std::string>(team_);
      if (hostile && is_within(near_foe_metres)) offer(sights.foe, entity);
    } else if (is_within(loot_metres) && wants(client, entity)) {
      offer(sights.loot, entity);
    }
  }
  return sights;
}

// One weapon, and supplies for the other slots.
bool DungeonBot::wants(const Client& client, const Mirrored& item) const {
  const Catalog& catalog = client.catalog();
  const auto carried = in_slots(client);
  const TypeLook& look = catalog.type(item.type);
  if (!look.item ||
      std::ssize(carried) >= catalog.type(client.mirror().find(client.avatar())->type).slots) {
    return false;
  }
  const ItemKind kind = keys_.kind_of(look);
  const auto is_alike = [&](const Mirrored* other) {
    return keys_.kind_of(catalog.type(other->type)) == kind;
  };
  return kind == ItemKind::supply ||
         (kind == ItemKind::melee && std::ranges::none_of(carried, is_alike));
}

// For want of a weapon, it empties its hands.
bool DungeonBot::hold(const Client& client, ItemKind kind, Input& input) const {
  const Mirrored* in_hands = client.mirror().equipped_by(client.avatar());
  Slot free = 0;
  for (const Mirrored* item : client.mirror().carried_by(client.avatar())) {
    const Slot slot = held(item->location)->slot;
    if (slot == free) ++free;
    if (keys_.kind_of(client.catalog().type(item->type)) != kind) continue;
    if (item != in_hands) input.select = slot;
    return item == in_hands;
  }
  if (kind == ItemKind::melee && in_hands != nullptr) input.select = free;
  return false;
}

Vec2 DungeonBot::heading(const Client& client, const Ground& body, std::optional<Vec2> goal) {
  const TileMap& map = client.map();
  const Waypoint here{body.at, body.floor};
  const double radius = client.catalog().type(client.mirror().find(client.avatar())->type).body.x;
  const Terrain terrain{map, client.mirror().obstacles()};
  if (goal && can_walk_straight(terrain, here, *goal, radius)) {
    way_.clear();
    return *goal - body.at;
  }
  while (!way_.empty() && distance(way_.back().at, body.at) < corner_metres) way_.pop_back();
  if (way_.empty() || ticks_ - planned_at_ >= client.rate().ticks(plan_seconds)) {
    planned_at_ = ticks_;
    std::optional<std::vector<Waypoint>> found;
    if (goal) {
      found = finder_.find(
          map, here, {[&](const Waypoint& tile) { return distance(tile.at, *goal) < 0.75; }, goal});
    }
    if (!found)
      found = finder_.find(map, here,
                           {[&](const Waypoint& tile) { return borders_unknown(map, tile); }});
    way_ = found.value_or(std::vector<Waypoint>());
  }
  while (way_.size() > 1 && can_walk_straight(terrain, here, way_[way_.size() - 2].at, radius))
    way_.pop_back();
  return way_.empty() ? Vec2{} : way_.back().at - body.at;
}

}  // namespace patina
