// The map that is being played: opening it, starting it afresh, and where players start on it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/maps/layout.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A part of what ends a generated level, such as an exit or a goal.
struct LeadsOnward {};

// A resource.
struct OpenMap {
  std::string name{};  // pack:id
  std::function<Layout(std::uint64_t seed)> lay_out{};
  // As in the Layout.
  std::vector<Area> starts{};
  Levels levels{};
  std::string team{};
  std::vector<Layout::Spawn> spawns{};  // Followed by what the spawn points drew for this run.
  std::vector<Layout::ZoneArea> zones{};
};

// On the world. Each run has its own tiles and draws, which follow from the seed.
struct Run {
  int number = 0;

  static Fields fields() { return {field<&Run::number>(85, "run").within(any_count)}; }
};

int run_number(const Scope& scope);

// The floors whose whole map a character knows.
struct Revealed {
  std::uint32_t floors = 0;  // A bit for each.

  static Fields fields() { return {field<&Revealed::floors>(77, "revealed", Audience::owner)}; }
};

inline void reveal_floor(Scope& scope, EntityId who, int floor) {
  scope.write<Revealed>(who).floors |= 1U << static_cast<unsigned>(floor);
}

// Once, when the set-up is finished. It spawns nothing.
Result<> open_map(World& world, Content& content, std::string_view name);
// For a new run: forgets the changes to its levels, and gives the map the run's tiles, starts and
// spawns. It spawns nothing.
void lay_out_run(World& world);

// The middle of a tile where players start, chosen at random. None if that floor has no start.
std::optional<Ground> pick_start_on(World& world, int floor);
// For one who is on this floor. A hidden level gives its own start, or else that of the first that
// has one. An open floor gives that of any open floor.
Ground pick_start(World& world, int floor = 0);

// Checks every map.
void add_maps(Setup& setup);

}  // namespace patina
