#include "server/game/maps/spawn_matching.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "common/space/tile_map.hpp"

namespace patina {
namespace {

using Spawn = SavedMap::Spawn;
// The type, the floor, and the position in centimetres, which a shift by whole tiles keeps whole.
using SpawnKey = std::tuple<std::string, int, long, long>;
// For each listed spawn.
using Entries = std::vector<std::optional<std::size_t>>;

// Of the spawns that one may have moved to. It bounds the cost when thousands have moved.
constexpr std::size_t max_candidates = 256;
constexpr double metres_per_floor = 10;

SpawnKey key_for(const std::string& type, const Ground& place) {
  return {type, place.floor, std::lround(place.at.x * 100), std::lround(place.at.y * 100)};
}

Ground shifted(const Ground& place, const Ground& from, const Ground& to) {
  const Vec2 at = place.at + (to.at - from.at);
  return {{std::clamp<double>(at.x, 0, MapSize::max_side),
           std::clamp<double>(at.y, 0, MapSize::max_side)},
          std::clamp(place.floor + to.floor - from.floor, 0, MapSize::max_floors - 1)};
}

// Of the record's spawns, if they had moved as its start has.
std::ptrdiff_t count_matches(const SavedMap& record, const Ground& start,
                             const std::vector<Spawn>& listed) {
  std::set<SpawnKey> keys;
  for (const Spawn& spawn : listed) keys.insert(key_for(spawn.type, spawn.place));
  return std::ranges::count_if(record.spawns, [&](const Spawn& spawn) {
    return !spawn.removed &&
           keys.contains(key_for(spawn.type, shifted(spawn.place, record.start, start)));
  });
}

// A row or a column that is added to a plan moves the start and the spawns alike.
void follow_start(SavedMap& record, const Ground& start, const std::vector<Spawn>& listed) {
  if (count_matches(record, start, listed) > count_matches(record, record.start, listed)) {
    for (Spawn& spawn : record.spawns) spawn.place = shifted(spawn.place, record.start, start);
  }
  record.start = start;
}

Entries match_in_place(const SavedMap& record, const std::vector<Spawn>& listed) {
  std::multimap<SpawnKey, std::size_t> known;
  for (const bool removed : {false, true}) {
    for (std::size_t entry = 0; entry < record.spawns.size(); ++entry) {
      const Spawn& spawn = record.spawns[entry];
      if (spawn.removed == removed) known.emplace(key_for(spawn.type, spawn.place), entry);
    }
  }
  Entries entries;
  for (const Spawn& spawn : listed) {
    const auto [first, end] = known.equal_range(key_for(spawn.type, spawn.place));
    entries.push_back(first != end ? std::optional(known.extract(first).mapped()) : std::nullopt);
  }
  return entries;
}

// Spawns of one type that have left their places, and those that have turned up.
struct Unmatched {
  std::deque<std::size_t> entries;
  std::deque<std::size_t> numbers;
};

// Pairs some of them, the nearest first, and leaves the rest.
void pair_nearest(const SavedMap& record, const std::vector<Spawn>& listed, Unmatched& left,
                  Entries& entries) {
  const auto count = [](const auto& own, const auto& other) {
    return std::min(own.size(),
                    max_candidates * max_candidates / std::min(other.size(), max_candidates));
  };
  const std::size_t gone = count(left.entries, left.numbers);
  const std::size_t come = count(left.numbers, left.entries);
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t at = 0; at < gone * come; ++at) {
    const std::size_t entry = left.entries[at / come];
    const std::size_t number = left.numbers[at % come];
    const Ground& from = record.spawns[entry].place;
    const Ground& to = listed[number].place;
    pairs.emplace_back(
        distance(from.at, to.at) + metres_per_floor * std::abs(from.floor - to.floor), entry,
        number);
  }
  std::ranges::sort(pairs);
  std::set<std::size_t> paired;
  for (const auto& [metres, entry, number] : pairs) {
    if (!entries[number] && paired.insert(entry).second) entries[number] = entry;
  }
  std::erase_if(left.entries, [&](std::size_t entry) { return paired.contains(entry); });
  std::erase_if(left.numbers, [&](std::size_t number) { return entries[number].has_value(); });
}

// A spawn that has left its place is one of its type that has turned up, if any is left for it.
void match_moved(SavedMap& record, const std::vector<Spawn>& listed, Entries& entries) {
  std::vector<bool> is_matched(record.spawns.size());
  std::map<std::string, Unmatched> by_type;
  for (std::size_t number = 0; number < listed.size(); ++number) {
    if (entries[number]) is_matched[*entries[number]] = true;
    if (!entries[number]) by_type[listed[number].type].numbers.push_back(number);
  }
  for (std::size_t entry = 0; entry < record.spawns.size(); ++entry) {
    Spawn& spawn = record.spawns[entry];
    if (is_matched[entry]) spawn.removed = false;
    if (!is_matched[entry] && !spawn.removed) by_type[spawn.type].entries.push_back(entry);
  }
  for (auto& [type, left] : by_type) {
    while (!left.entries.empty() && !left.numbers.empty())
      pair_nearest(record, listed, left, entries);
    for (const std::size_t entry : left.entries) record.spawns[entry].removed = true;
  }
}

}  // namespace

Vec2 offset_since(const SavedMap& record, const Ground& start, const std::vector<Spawn>& listed) {
  if (start == record.start || start.floor != record.start.floor) return {};
  const auto matches = count_matches(record, start, listed);
  const auto known = std::ranges::count(record.spawns, false, &Spawn::removed);
  const bool is_plain =
      matches >= 2 && 2 * matches > known && matches > count_matches(record, record.start, listed);
  return is_plain ? start.at - record.start.at : Vec2{};
}

std::vector<SpawnMatch> match_spawns(SavedMap& record, const Ground& start,
                                     const std::vector<Spawn>& listed) {
  if (start != record.start) follow_start(record, start, listed);
  Entries entries = match_in_place(record, listed);
  match_moved(record, listed, entries);

  std::deque<std::size_t> removed;
  for (std::size_t entry = 0; entry < record.spawns.size(); ++entry) {
    if (record.spawns[entry].removed) removed.push_back(entry);
  }
  std::vector<SpawnMatch> matches;
  for (std::size_t number = 0; number < listed.size(); ++number) {
    if (entries[number]) {
      record.spawns[*entries[number]].place = listed[number].place;
      matches.push_back({*entries[number]});
    } else if (removed.size() > max_removed_spawns) {
      record.spawns[removed.front()] = listed[number];
      matches.push_back({removed.front(), true});
      removed.pop_front();
    } else {
      matches.push_back({record.spawns.size(), true});
      record.spawns.push_back(listed[number]);
    }
  }
  return matches;
}

}  // namespace patina
