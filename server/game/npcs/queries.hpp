// Environment queries: what is near an NPC or its claimed slots, filtered and scored.
#pragma once

#include <cstdint>

#include "server/game/npcs/mind.hpp"
#include "server/game/setup.hpp"

namespace patina {

// The number of the query that the text names.
std::uint32_t query_named(Setup& setup, const Reader& reader);
std::size_t query_count(const Scope& scope);

// Runs the query, and keeps its best results in the mind.
void survey(Agent& agent, std::uint32_t query);
// Of the last survey. EntityId::none if it found nothing, or that is gone.
EntityId best_found(const Agent& agent, std::uint32_t query);

// A line for each result, for people.
std::vector<std::string> describe_findings(const World& world, const Mind& mind);

void add_queries(Setup& setup);

}  // namespace patina
