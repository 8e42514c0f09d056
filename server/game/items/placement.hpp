// The steps that moves and transactions are made of. They ask no veto, and others have no use for
// them.
#pragma once

#include "server/game/items/moves.hpp"

namespace patina {

// On an item in any compartment but the first, so that it finds that again when an edit has changed
// the numbers of the slots.
struct InCompartment {
  std::string name{};
  Slot first = 0;

  static Fields fields() {
    return in_stacks(Stacking::own,
                     {field<&InCompartment::name>(203, "compartment", Audience::server),
                      field<&InCompartment::first>(204, "compartment_start", Audience::server)});
  }
};

// The move that would bring the item back to where it is now.
Move present_place(const World& world, EntityId item);

// Whether the world would pass its audit afterwards.
Result<> check_fit(const World& world, const Move& move);
// The rules that hold only at the moment of a move, such as limits of weight.
Result<> check_limits(const World& world, const Move& move);
Result<> check_nesting(const World& world, EntityId item, EntityId holder);

// Takes the item off its holder's list.
void unlink(World& world, EntityId item);
// These change it with no check, and raise nothing.
void place(World& world, const Move& move);
void write_quantity(World& world, EntityId item, int count);

void announce(World& world, const Move& move, const Location& from);

}  // namespace patina
