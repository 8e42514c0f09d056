// The team for which an attack was made. A bullet or a grenade keeps it, though its attacker may be
// gone, or on another team, by the time that it hits.
#pragma once

#include <cstdint>

#include "server/game/setup.hpp"

namespace patina {

// A hash of a team's name, which is cheap for each bullet to carry.
enum class TeamId : std::int64_t { none = 0 };

TeamId team_of(const Scope& scope, EntityId id);
// Whether an attack that was made for `team` does the victim no harm. It still harms its attacker.
bool is_spared(const Scope& scope, EntityId victim, EntityId attacker, TeamId team);

// An item can be in both at once, for two teams.
enum class ItemAttack : std::uint8_t { flight, fuse };

// Notes the attacker's present team, until `end_item_attack` or the item's end.
void begin_item_attack(World& world, EntityId item, ItemAttack attack, EntityId attacker);
void end_item_attack(World& world, EntityId item, ItemAttack attack);
TeamId team_of(const Scope& scope, EntityId item, ItemAttack attack);

void add_attack_teams(Setup& setup);

}  // namespace patina
