// Health, damage, teams and death.
#pragma once

#include <string>

#include "server/game/setup.hpp"

namespace patina {

enum class DamageType : std::uint8_t { blunt, slash, pierce, blast };

struct Health {
  static constexpr Range amounts{0, 1e9};

  double now = 0;
  double max = 0;

  static Fields fields() {
    return {field<&Health::now>(9, "health").within(amounts),
            field<&Health::max>(27, "max_health")};
  }
};

// Those of one team do each other no harm.
struct Team {
  std::string name{};

  static Fields fields() { return {field<&Team::name>(53, "team")}; }
};

struct Score {
  int kills = 0;  // Of other characters.
  int deaths = 0;
  EntityId killer{};  // The last.

  static Fields fields() {
    return {field<&Score::kills>(55, "kills", Audience::owner).within(any_count),
            field<&Score::deaths>(56, "deaths", Audience::owner).within(any_count),
            field<&Score::killer>(57, "killer", Audience::owner)};
  }
};

struct Harm {
  double amount = 0;
  DamageType type{};
  EntityId attacker{};  // Gets the credit. It may be gone, or none.
  Vec2 push{};
};

// Raised for harm that does not kill.
struct Hurt {
  EntityId id{};
  EntityId attacker{};
  double amount = 0;
};

// Raised once, when health reaches 0. Unless the type is Lasting, the entity is despawned after
// the observers have run.
struct Died {
  EntityId id{};
  EntityId killer{};
};

// A part of the types that stay in the world when they die.
struct Lasting {};

bool are_teammates(const Scope& scope, EntityId one, EntityId other);
bool is_dead(const Scope& scope, EntityId id);
// These do nothing to what has no health, or is dead.
void harm(World& world, EntityId victim, const Harm& harm);
void heal(World& world, EntityId id, double amount);

const char* name_of(DamageType type);
DamageType read_damage_type(const Reader& reader, DamageType fallback);
void add_health(Setup& setup);

}  // namespace patina
