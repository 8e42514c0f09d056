// Runs an NPC's behaviour tree. A claim belongs to a step of the running branch, and a socket's
// content follows from those claims, so neither can outlive the branch.
#pragma once

#include <optional>
#include <string_view>

#include "server/game/npcs/mind.hpp"

namespace patina {

// Goes on with the running branch. If it `reconsiders`, each `select` on it tries its earlier
// options first.
void think(Agent& agent, bool reconsiders);

// Ends the branch from that step on, releases what it claimed, and stops the NPC.
void interrupt(World& world, EntityId npc, std::size_t depth);

// The tree that fills a socket now.
std::optional<std::size_t> plugged_tree(const World& world, const Brain& brain,
                                        std::span<const Mind::Step> branch,
                                        std::string_view socket);

}  // namespace patina
