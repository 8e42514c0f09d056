// Notes where each item comes from and who holds it, for the save to keep. It never affects the
// game.
#pragma once

#include <map>
#include <string>

#include "proto/storage/ledger_queue.hpp"
#include "server/game/setup.hpp"

namespace patina {

// A resource.
struct Ledger {
  bool open = false;  // Nothing is noted unless it is.
  const char* usual_maker = "the game";
  std::map<EntityId, std::string> makers{};  // Of the items that are being spawned.
  LedgerQueue waiting{};
};

// Such as "ada (16777217)".
std::string name_in_ledger(const World& world, EntityId id);

// For so many that have left a stack, or joined it.
void note_quantity(World& world, EntityId item, LedgerAction action, int count, std::string by);

// For an item that is about to leave for another world, or has come from one.
void note_departure(World& world, EntityId item, std::string destination);
void note_arrival(World& world, EntityId item, std::string source, const History& earlier);

// Call right after spawning an item, to say where it came from.
void note_maker(World& world, EntityId item, std::string maker);
// The same, for an entity that gave it.
void note_maker(World& world, EntityId item, EntityId maker);
// Despawns it, and says in its history what did.
void despawn_by(World& world, EntityId item, const char* cause);

void add_ledger(Setup& setup);

}  // namespace patina
