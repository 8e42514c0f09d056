#include "server/game/attendance/attendance.hpp"

#include "server/game/audits.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/loose_goods.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

// From here on, keys belong to a game's own features, to mods and to content.
constexpr Key first_foreign_key{256};

// A resource.
struct GuestRule {
  std::optional<Ticks> max_played{};  // Without it, nothing is counted.
};

// On a character with an identity.
struct Attendance {
  Ticks played = 0;          // Without the present visit.
  Tick since = Tick::never;  // When it last came or left.
  bool is_partial = false;   // It had played before the count began.

  static Fields fields() {
    return {field<&Attendance::played>(166, "played_ticks", Audience::server),
            field<&Attendance::since>(167, "attendance_since", Audience::server),
            field<&Attendance::is_partial>(168, "played_earlier", Audience::server)};
  }
};

// On the world, from the first arrival that was counted.
struct AttendanceEpoch {
  Tick start = Tick::never;

  static Fields fields() {
    return {field<&AttendanceEpoch::start>(169, "attendance_epoch", Audience::server)};
  }
};

void arrive(World& world, const Arrived& arrival) {
  if (!world.has<Identity>(arrival.id)) return;
  if (!world.has<Attendance>(arrival.id)) {
    if (!world.resource<GuestRule>().max_played) return;
    world.write<Attendance>(arrival.id).is_partial = arrival.returns;
    if (!world.has<AttendanceEpoch>(the_world))
      world.write<AttendanceEpoch>(the_world).start = world.now();
  }
  world.write<Attendance>(arrival.id).since = world.now();
}

void depart(World& world, const Departed& departure) {
  if (!world.has<Attendance>(departure.id)) return;
  auto& attendance = world.write<Attendance>(departure.id);
  attendance.played += world.now() - attendance.since;
  attendance.since = world.now();
}

bool is_sound(const World& world, EntityId id) {
  const auto& attendance = world.get<Attendance>(id);
  return world.has<Identity>(id) && attendance.played >= 0 && attendance.since <= world.now();
}

// A save may hold any number.
void forget_unsound(World& world, const Spawned& spawned) {
  if (!is_sound(world, spawned.id)) world.remove<Attendance>(spawned.id);
}

void audit_attendance(const World& world, Faults& faults) {
  for (const EntityId id : world.all_with<Attendance>()) {
    if (!is_sound(world, id)) faults.push_back(fmt::format("{} has a wrong attendance", raw(id)));
  }
}

bool shows_signs_of_play(const World& world, EntityId id) {
  if (const auto* score = world.find<Score>(id); score != nullptr && score->deaths > 0) return true;
  if (world.has<Explored>(id)) return true;
  const Bundle changed = differences(world.type_of(id).initial, world.bundle(id, Audience::server));
  return !changed.empty() && changed.entries().back().key >= first_foreign_key;
}

bool is_at_a_start(const World& world, EntityId id) {
  const Ground place = whereabouts(world, id);
  return std::ranges::any_of(world.resource<OpenMap>().starts, [&](const Area& area) {
    return place.floor == area.floor && place.at.x >= area.x && place.at.y >= area.y &&
           place.at.x <= area.x + area.width && place.at.y <= area.y + area.height;
  });
}

}  // namespace

Ticks time_away(const World& world, EntityId character) {
  if (!world.has<Away>(character)) return 0;
  if (const auto* attendance = world.find<Attendance>(character))
    return world.now() - attendance->since;
  const auto* epoch = world.find<AttendanceEpoch>(the_world);
  return epoch != nullptr ? std::max<Ticks>(world.now() - epoch->start, 0) : 0;
}

std::optional<Ticks> time_played(const World& world, EntityId character) {
  const auto* attendance = world.find<Attendance>(character);
  if (attendance == nullptr || attendance->is_partial) return std::nullopt;
  return attendance->played + (world.has<Away>(character) ? 0 : world.now() - attendance->since);
}

bool has_gear(const World& world, EntityId character) {
  const auto is_gear = [&](EntityId item) {
    return !world.part<Item>(item)->traits.is_stash || !carried_by(world, item).empty();
  };
  return std::ranges::any_of(carried_by(world, character), is_gear) ||
         std::ranges::any_of(world.resource<LooseGoods>().kinds,
                             [&](const auto& kind) { return kind.count(world, character) > 0; });
}

std::optional<std::int64_t> guest_seconds(const World& world, EntityId character) {
  const Ticks limit = world.resource<GuestRule>().max_played.value_or(0);
  const auto* score = world.find<Score>(character);
  if (limit == 0 || !world.has<Away>(character) || !world.has<Identity>(character) ||
      has_gear(world, character) || (score != nullptr && score->kills > 0)) {
    return std::nullopt;
  }
  const int rate = world.rate().per_second;
  if (world.has<Attendance>(character)) {
    const Ticks played = time_played(world, character).value_or(limit);
    return played < limit ? std::optional(played / rate) : std::nullopt;
  }
  // It is older than the count, so only its state tells whether anyone has played it.
  if (shows_signs_of_play(world, character)) return std::nullopt;
  return is_at_a_start(world, character) ? 0 : limit / rate;
}

void add_attendance(Setup& setup) {
  World& world = setup.world;
  world.declare<Attendance>();
  world.declare<AttendanceEpoch>();
  world.observe<Arrived>(arrive);
  world.observe<Departed>(depart);
  world.observe<Spawned, Attendance>(forget_unsound);
  add_audit(world, audit_attendance);
  auto& rule = world.add_resource<GuestRule>();
  setup.each_type("character", [&](Type& type, const Reader& reader) {
    const Reader seconds = reader["guest_seconds"];
    if (!seconds) return;
    const Ticks ticks = world.rate().ticks(seconds.number(duration_range));
    if (type.id == world.resource<PlayerRules>().type) rule.max_played = ticks;
  });
}

}  // namespace patina
