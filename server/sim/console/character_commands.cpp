#include <algorithm>

#include "server/game/attendance/attendance.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"
#include "server/game/travel/travel.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

constexpr std::size_t page_length = 100;
constexpr double seconds_per_day = 86'400;

std::vector<EntityId> absent_characters(const World& world) {
  std::vector<EntityId> absent = world.all_with<Identity>();
  std::erase_if(absent, [&](EntityId id) { return !world.has<Away>(id); });
  return absent;
}

// What its removal would drop: what is in its stashes, and not their storage.
std::vector<EntityId> possessions_of(const World& world, EntityId id) {
  std::vector<EntityId> items;
  for (const EntityId& item : carried_by(world, id)) {
    const bool is_stash = world.part<Item>(item)->traits.is_stash;
    std::ranges::copy(is_stash ? carried_by(world, item) : std::span(&item, 1),
                      std::back_inserter(items));
  }
  return items;
}

Json describe(const World& world, EntityId id) {
  Json items = Json::array();
  for (const EntityId item : possessions_of(world, id))
    items.push_back({{"id", raw(item)}, {"type", world.type_of(item).name}});
  const int rate = world.rate().per_second;
  const auto* name = world.find<Name>(id);
  const auto played = time_played(world, id);
  Json described{{"id", raw(id)},
                 {"name", name != nullptr ? Json(name->text) : Json()},
                 {"key", world.get<Identity>(id).key},
                 {"away_seconds", time_away(world, id) / rate},
                 {"played_seconds", played ? Json(*played / rate) : Json()},
                 {"guest", guest_seconds(world, id).has_value()},
                 {"items", std::move(items)}};
  for (const LooseGoods::Kind& kind : world.resource<LooseGoods>().kinds)
    described[kind.name] = kind.count(world, id);
  return described;
}

Result<Json> list_absent(const World& world, Words& words) {
  std::vector<std::pair<Ticks, EntityId>> longest_first;
  for (const EntityId id : absent_characters(world))
    longest_first.emplace_back(-time_away(world, id), id);
  const std::size_t count = longest_first.size();
  const std::size_t pages = std::max<std::size_t>((count + page_length - 1) / page_length, 1);
  Result<std::int64_t> page = 1;
  if (!words.empty()) page = words.whole("PAGE", 1, static_cast<std::int64_t>(pages));
  PATINA_TRY(page);
  PATINA_TRY(words.finish());

  std::ranges::sort(longest_first);
  Json listed = Json::array();
  const std::size_t first = static_cast<std::size_t>(*page - 1) * page_length;
  for (std::size_t index = first; index < std::min(first + page_length, count); ++index)
    listed.push_back(describe(world, longest_first[index].second));
  return Json{{"absent", count}, {"page", *page}, {"pages", pages}, {"characters", listed}};
}

Result<Json> prune(World& world, Words& words) {
  const auto which = words.keyword("guests|empty|all");
  PATINA_TRY(which);
  if (*which != "guests" && *which != "empty" && *which != "all")
    return fail("say whom to prune, with guests, empty or all, and not '{}'", *which);
  const auto days = words.number("DAYS");
  PATINA_TRY(days);
  if (*days < 0) return fail("DAYS must be 0 or more, not {}", *days);
  PATINA_TRY(words.finish());

  const Ticks min_away = world.rate().ticks(*days * seconds_per_day);
  std::size_t removed = 0;
  std::size_t kept = 0;
  std::size_t dropped_items = 0;
  for (const EntityId id : absent_characters(world)) {
    const bool is_meant = *which == "guests" ? guest_seconds(world, id).has_value()
                                             : *which == "all" || !has_gear(world, id);
    if (!is_meant || time_away(world, id) < min_away) {
      ++kept;
      continue;
    }
    dropped_items += possessions_of(world, id).size();
    world.despawn(id);
    ++removed;
  }
  return Json{{"removed", removed}, {"kept", kept}, {"dropped_items", dropped_items}};
}

Result<Json> send_travelling(World& world, Words& words) {
  const auto who = words.entity(world);
  PATINA_TRY(who);
  const auto destination = words.keyword("WORLD");
  PATINA_TRY(destination);
  std::vector<EntityId> party{*who};
  while (!words.empty()) {
    const auto companion = words.entity(world, "COMPANION");
    PATINA_TRY(companion);
    party.push_back(*companion);
  }
  PATINA_TRY(travel(world, party, *destination));
  return *destination;
}

}  // namespace

void add_character_commands(Console& console, World& world) {
  console.add("characters [PAGE]", "lists the characters of absent players, longest away first",
              std::bind_front(list_absent, std::cref(world)));
  console.add_input("prune guests|empty|all DAYS",
                    "removes characters that have been away so long; 'all' drops their items",
                    std::bind_front(prune, std::ref(world)));
  console.add_input("travel WHO WORLD [COMPANION]...",
                    "sends players to another world of the cluster",
                    std::bind_front(send_travelling, std::ref(world)));
}

}  // namespace patina
