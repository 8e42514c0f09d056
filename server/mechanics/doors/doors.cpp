#include "server/mechanics/doors/doors.hpp"

#include "server/game/cues.hpp"
#include "server/game/health/health.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/locks/locks.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/space/clearance.hpp"
#include "server/game/vetoes.hpp"

namespace patina {
namespace {

constexpr Key swing_cue{73};

// A part.
struct Door {
  bool has_own_verb = false;
};

bool is_anyone_alive_in(const World& world, const Outline& doorway) {
  bool found = false;
  world.resource<Bodies>().discs.each_near(
      doorway.centre, std::max(doorway.half.x, doorway.half.y), [&](EntityId id) {
        const Outline body = outline_of(world, id);
        found =
            found || (!is_dead(world, id) && body.floor == doorway.floor &&
                      distance(doorway.nearest_to(body.centre), body.centre) < body.half.x - 1e-6);
      });
  return found;
}

Result<> set_open(World& world, EntityId door, bool open) {
  if (open != is_solid(world, door)) return {};
  if (!open && is_anyone_alive_in(world, outline_of(world, door)))
    return fail("someone is in the way");
  world.write<Barrier>(door).blocks = !open;
  keep_clear(world, door);
  show_cue(world, swing_cue, world.type_of(door).id, whereabouts(world, door), door);
  return {};
}

Result<> toggle(World& world, EntityId who, EntityId door) {
  if (!is_solid(world, door)) return set_open(world, door, false);
  PATINA_TRY(ask_vetoes(world, Opening{who, door}));
  PATINA_TRY(unlock(world, who, door));
  PATINA_TRY(set_open(world, door, true));
  world.raise(Opening{who, door});
  return {};
}

Result<std::string> door_prompt(const World& world, EntityId who, EntityId door,
                                const std::string& verb) {
  const bool opens = is_solid(world, door);
  if (!opens && is_anyone_alive_in(world, outline_of(world, door)))
    return fail("the doorway is not clear");
  if (opens && is_locked(world, door))
    return check_key(world, who, door).map([&] { return "unlock " + noun_for(world, door); });
  if (world.part<Door>(door)->has_own_verb) return verb;
  return (opens ? "open " : "close ") + noun_for(world, door);
}

}  // namespace

void add_doors(Setup& setup) {
  declare_cue(setup.world, swing_cue, "swing");
  setup.each_part("door", [&](Type& type, const Reader& reader) {
    auto* body = type.parts.find<Body>();
    if (body == nullptr || body->round) return reader.reject("needs a 'body' part");
    body->wall = true;
    type.parts.emplace<Door>(reader["verb"].is_text());
    make_interactive(setup, type, reader["verb"].label("open or close"), toggle, door_prompt);
  });
  add_property(setup.world, "open",
               {[](const World& world, EntityId id) -> std::optional<Value> {
                  if (world.part<Door>(id) == nullptr) return std::nullopt;
                  return !is_solid(world, id);
                },
                [](World& world, EntityId id, const Value& open) {
                  return set_open(world, id, std::get<bool>(open));
                }});
}

}  // namespace patina
