// Which worlds a cluster has, and which of them has each character. All of these run in a
// transaction.
#pragma once

#include <optional>
#include <span>

#include "proto/storage/journey.hpp"
#include "proto/wire/control.hpp"
#include "server/cluster/database.hpp"

namespace patina::directory {

struct Resident {
  std::string identity{};
  std::string name{};
};

// Where a player must go.
struct Verdict {
  std::optional<Redirect> redirect{};
  std::string delay{};  // Or why there is nowhere to go yet.
  // With neither, it is the world that asked, once that has applied this arrival.
  std::int64_t arrival = 0;
  std::string name{};
};

// An unknown player becomes a character of this world, if that lasts, under a name like the given
// one. With no name, nobody is added.
Verdict locate(Database& database, const Enrolment& world, const Resident& player,
               std::int64_t now);

// Adds those that the directory lacks. Gives the world of each that another has.
std::vector<std::pair<Resident, std::string>> enrol(Database& database, const std::string& world,
                                                    std::span<const Resident> residents);
std::vector<std::string> identities_in(Database& database, const std::string& world);
// For a character that is gone. It does nothing if that has since arrived anew.
void release(Database& database, const std::string& world, const std::string& identity,
             std::int64_t arrived);

std::vector<Destination> destinations(Database& database, std::int64_t now);
// Of the lasting worlds' pages.
std::vector<std::string> web_addresses(Database& database);

}  // namespace patina::directory
