// A Location as Bundle values, for saves and the hash. Clients are sent it in a form of its own.

#include "server/game/space/space.hpp"

namespace patina {
namespace {

struct Flat {
  EntityId holder{};
  Slot slot = 0;
  bool equipped = false;
  double x = 0;
  double y = 0;
  int floor = 0;
  std::uint16_t facing = 0;
};

Flat flatten(const void* place) {
  const Location& location = static_cast<const Place*>(place)->location;
  if (const Held* in = held(location)) {
    return {in->holder, in->slot, std::holds_alternative<Equipped>(location)};
  }
  const auto& [at, floor, facing] = std::get<Ground>(location);
  return {.x = at.x, .y = at.y, .floor = floor, .facing = facing.hundredths};
}

Location unflatten(const Flat& flat) {
  if (flat.holder == EntityId::none) return Ground{{flat.x, flat.y}, flat.floor, {flat.facing}};
  const Held in{flat.holder, flat.slot};
  return flat.equipped ? Location{Equipped{in}} : Location{Stored{in}};
}

template <auto member>
Field flat_field(std::uint16_t key, std::string_view name) {
  return {Key{key}, name, Audience::server,
          [](const void* place) {
            const Flat flat = flatten(place);
            return field<member>(0, "").read(&flat);
          },
          [](void* place, const Value& value) {
            Flat flat = flatten(place);
            field<member>(0, "").write(&flat, value);
            static_cast<Place*>(place)->location = unflatten(flat);
          }};
}

}  // namespace

// The holder comes first, as it decides which of the others have a meaning.
Fields Place::fields() {
  return in_stacks(
      Stacking::own,
      {flat_field<&Flat::holder>(16, "place_holder"), flat_field<&Flat::slot>(17, "place_slot"),
       flat_field<&Flat::equipped>(18, "place_equipped"), flat_field<&Flat::x>(19, "place_x"),
       flat_field<&Flat::y>(20, "place_y"), flat_field<&Flat::floor>(21, "place_floor"),
       flat_field<&Flat::facing>(22, "place_facing")});
}

}  // namespace patina
