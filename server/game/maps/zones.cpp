#include "server/game/maps/zones.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"
#include "server/game/walking/walking.hpp"

namespace patina {
namespace {

constexpr int cell_side = 64;

// On a character: those that it has entered, by name.
struct InZones {
  struct ZoneName {
    std::string name{};

    static Fields fields() { return {field<&ZoneName::name>(1, "name")}; }
  };

  std::vector<ZoneName> list{};

  static Fields fields() { return {list_field<&InZones::list>(233, "zones", Audience::server)}; }
};

bool covers(const Area& area, const Ground& place) {
  return area.contains(tile_of(place.at.x), tile_of(place.at.y), place.floor);
}

// A resource. It is built in the first tick, as the map is opened after the set-up.
class ZoneIndex {
 public:
  // Gives whether it had to.
  bool build_once(const std::vector<Layout::ZoneArea>& zones) {
    if (std::exchange(is_built_, true)) return false;
    for (const auto& [name, area] : zones) {
      const std::string* shared = &*names_.insert(name).first;
      for (int y = area.y / cell_side; y <= (area.y + area.height - 1) / cell_side; ++y) {
        for (int x = area.x / cell_side; x <= (area.x + area.width - 1) / cell_side; ++x)
          by_cell_[{area.floor, x, y}].emplace_back(shared, area);
      }
    }
    return true;
  }

  // By name.
  [[nodiscard]] std::vector<const std::string*> at(const Ground& place) const {
    std::vector<const std::string*> found;
    const auto cell = by_cell_.find(
        {place.floor, tile_of(place.at.x) / cell_side, tile_of(place.at.y) / cell_side});
    if (cell == by_cell_.end()) return found;
    for (const auto& [name, area] : cell->second) {
      if (covers(area, place) && std::ranges::count(found, name) == 0) found.push_back(name);
    }
    std::ranges::sort(found, [](const auto* one, const auto* other) { return *one < *other; });
    return found;
  }

  // Null for one that the map no longer has.
  [[nodiscard]] const std::string* named(const std::string& name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? &*found : nullptr;
  }

 private:
  bool is_built_ = false;
  std::set<std::string> names_;
  std::map<std::tuple<int, int, int>, std::vector<std::pair<const std::string*, Area>>> by_cell_;
};

void follow(Scope& scope, const ZoneIndex& index, EntityId who) {
  const auto now =
      scope.has<Away>(who) ? std::vector<const std::string*>() : index.at(whereabouts(scope, who));
  const auto* known = scope.find<InZones>(who);
  const auto before =
      known != nullptr ? std::span(known->list) : std::span<const InZones::ZoneName>();
  if (std::ranges::equal(before, now,
                         [](const auto& entry, const auto* name) { return entry.name == *name; }))
    return;
  for (const auto& [name] : before) {
    const std::string* zone = index.named(name);
    if (zone != nullptr && std::ranges::count(now, zone) == 0)
      scope.raise(ZoneEvent{who, zone, false});
  }
  InZones after;
  for (const std::string* zone : now) {
    if (std::ranges::count(before, *zone, &InZones::ZoneName::name) == 0)
      scope.raise(ZoneEvent{who, zone, true});
    after.list.push_back({*zone});
  }
  after.list.empty() ? scope.remove<InZones>(who)
                     : void(scope.write<InZones>(who) = std::move(after));
}

void follow_all(Scope& scope) {
  auto& index = scope.write_resource<ZoneIndex>();
  const auto& zones = scope.resource<OpenMap>().zones;
  const bool is_new = index.build_once(zones);
  if (zones.empty() && !is_new) return;
  std::vector<EntityId> moved;
  for (const EntityId who : scope.store_of<Walker>().ids()) {
    if (is_new || scope.changed<Place>(who)) moved.push_back(who);
  }
  std::ranges::sort(moved);
  for (const EntityId who : moved) follow(scope, index, who);
}

}  // namespace

bool is_in_zone(const World& world, EntityId id, std::string_view zone) {
  const Ground place = whereabouts(world, id);
  return !is_away(world, id) &&
         std::ranges::any_of(world.resource<OpenMap>().zones, [&](const auto& part) {
           return covers(part.area, place) && part.name == zone;
         });
}

void add_zones(Setup& setup, bool has_zones) {
  const Bearer nobody = [](const World&, EntityId, const Store&) { return false; };
  setup.world.declare_local<InZones>(has_zones ? starts_with_a<Walker> : nobody);
  if (!has_zones) return;
  setup.world.add_resource<ZoneIndex>();
  setup.update.add(
      {.name = "zones.follow",
       .after = {sets::movement},
       .before = {sets::pickup},
       .access = Access().reads<Place, Walker, Away, OpenMap>().writes<InZones, ZoneIndex>(),
       .run = follow_all});
}

}  // namespace patina
