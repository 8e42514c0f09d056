// The table of journeys. Each world numbers its departures, and the arrivals that it claims, so a
// save says by two numbers which journeys it has seen. All of these run in a transaction.
#pragma once

#include <optional>
#include <span>

#include "proto/storage/journey.hpp"
#include "server/cluster/database.hpp"

namespace patina::journal {

// The most that one call claims, reads or removes.
inline constexpr std::int64_t batch = 256;

// Takes the character from its world. One for no known world is turned back at once.
void post(Database& database, const Journey& journey, std::int64_t now);
// Gives a free transient world the party that has waited longest for one of its kind.
void take_party(Database& database, const std::string& world);
// Numbers the journeys that wait for this world, after `arrivals`. Gives the last number.
std::int64_t claim(Database& database, const Enrolment& world, std::int64_t arrivals,
                   std::int64_t now);

// In order, from the first after that number.
std::vector<Journey> departures_after(Database& database, const std::string& world,
                                      std::int64_t departure, std::int64_t most = batch);
std::vector<Journey> arrivals_after(Database& database, const std::string& world,
                                    std::int64_t arrival, std::int64_t most = batch);
// Those that no world has claimed.
std::vector<Journey> unclaimed(Database& database);

// Replaces a transient world's checkpoint.
void keep_checkpoint(Database& database, const std::string& world,
                     std::span<const Journey> characters);
// Sends its characters home as of that checkpoint, and removes the world, which fences its server.
// It does nothing if the world's lease lasts until `dead_since` or later.
void end_transient_world(Database& database, const std::string& world, std::int64_t dead_since,
                         std::int64_t now);

// Turns back the journeys that have waited since before that time.
void turn_back(Database& database, std::int64_t before);
// Removes some that were claimed before that time, by this world or by one that has ended.
void prune(Database& database, const std::string& world, std::int64_t saved_arrivals,
           std::int64_t before);

}  // namespace patina::journal
