// Sending players to the other worlds of a cluster. server/sim/journeys/ packs and unpacks them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "server/game/setup.hpp"

namespace patina {

inline constexpr std::size_t max_party = 64;

// On a character that leaves at the end of this tick or, if many do, of one of the next.
struct Leaving {
  std::string destination{};
  EntityId leader{};  // The same for all of a party.

  static Fields fields() {
    return {field<&Leaving::destination>(236, "leaving_for", Audience::server),
            field<&Leaving::leader>(237, "leaving_with", Audience::server)};
  }
};

// On a character whose journey was turned back, until its player has been told why.
struct TurnedBack {
  std::string reason{};

  static Fields fields() {
    return {field<&TurnedBack::reason>(238, "turned_back", Audience::server)};
  }
};

// May be vetoed. Raised just before the character is packed.
struct Departing {
  EntityId who{};
  const std::string* destination = nullptr;
};

// Raised for a character that has come from another world. It is away until its player follows.
struct Travelled {
  EntityId who{};
  const std::string* source = nullptr;
  const std::string* refusal = nullptr;  // Empty unless it was turned back.
};

// Fails with the reason why no journey could go there now.
Result<> check_destination(const World& world, std::string_view destination);
// Sends all of them or, with the reason, none. A transient world takes them together.
Result<> travel(World& world, std::span<const EntityId> party, std::string_view destination);

void add_travel(Setup& setup);

}  // namespace patina
