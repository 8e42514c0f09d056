#include "server/mechanics/dispensers/dispensers.hpp"

#include "server/game/cues.hpp"
#include "server/game/interaction/interaction.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/mechanics/pouch/pouch.hpp"

namespace patina {
namespace {

constexpr Key dispense_cue{78};

// A part.
struct Dispenser {
  Key pouch{};
  int fill = 0;  // It tops a pouch up to this.
};

struct Reserve {
  int rounds = 0;

  static Fields fields() {
    return {field<&Reserve::rounds>(96, "reserve").within({0, Pouch::max_rounds}).settable()};
  }
};

Result<int> rounds_to_give(const World& world, EntityId who, EntityId object) {
  const auto [pouch, fill] = *world.part<Dispenser>(object);
  const int held = rounds_in_pouch(world, who, pouch);
  const int given = std::min(fill - held, world.get<Reserve>(object).rounds);
  if (world.get<Reserve>(object).rounds == 0)
    return fail("the {} is empty", noun_for(world, object));
  if (given <= 0 || !pouch_takes(world, who, pouch, held + given))
    return fail("your pouch is full");
  return given;
}

Result<std::string> dispenser_prompt(const World& world, EntityId who, EntityId object,
                                     const std::string& verb) {
  PATINA_TRY(rounds_to_give(world, who, object));
  return verb;
}

Result<> dispense(World& world, EntityId who, EntityId object) {
  const Result<int> given = rounds_to_give(world, who, object);
  PATINA_TRY(given);
  const Key pouch = world.part<Dispenser>(object)->pouch;
  world.write<Reserve>(object).rounds -= *given;
  set_rounds_in_pouch(world, who, pouch, rounds_in_pouch(world, who, pouch) + *given);
  show_cue(world, dispense_cue, world.type_of(object).id, whereabouts(world, object), object);
  return {};
}

}  // namespace

void add_dispensers(Setup& setup) {
  World& world = setup.world;
  world.declare<Reserve>(starts_with_it);
  declare_cue(world, dispense_cue, "dispense");
  setup.each_part("dispenser", [&](Type& type, const Reader& reader) {
    const auto projectile = reader["projectile"].reference(setup.content.directory("projectile"));
    type.parts.emplace<Dispenser>(pouch_key(setup, projectile.value_or(0)),
                                  reader["fill"].whole(1, Pouch::max_rounds));
    world.starts_with(type, Reserve{reader["reserve"].whole(1, Pouch::max_rounds)});
    make_interactive(setup, type, reader["verb"].label("take rounds"), dispense, dispenser_prompt);
  });
  std::size_t number = 0;
  for (const Definition& projectile : setup.content.all("projectile")) {
    add_property(world, "reserve." + projectile.name,
                 {[pouch = pouch_key(setup, number++)](const World& seen,
                                                       EntityId id) -> std::optional<Value> {
                   const auto* dispenser = seen.part<Dispenser>(id);
                   if (dispenser == nullptr || dispenser->pouch != pouch) return std::nullopt;
                   return std::int64_t{seen.get<Reserve>(id).rounds};
                 }});
  }
}

}  // namespace patina
