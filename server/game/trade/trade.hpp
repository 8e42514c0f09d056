// Trade between two characters. What is offered stays with its owner until both have accepted the
// same version of the offers, and then all of it changes hands in one transaction.
#pragma once

#include <vector>

#include "server/game/setup.hpp"

namespace patina {

// On each of the two.
struct Trading {
  static constexpr std::size_t max_offers = 24;

  struct Offered {
    EntityId item{};

    static Fields fields() { return {field<&Offered::item>(1, "item")}; }
  };

  EntityId partner{};
  std::vector<Offered> offers{};
  bool accepted = false;
  // These two are the same on both, and change with anything that is offered.
  int version = 0;
  Tick changed = Tick::never;
  std::uint64_t fingerprint = 0;  // Of its offers, as of that version.

  static Fields fields() {
    constexpr Audience server = Audience::server;
    return {field<&Trading::partner>(222, "trade_partner", server),
            list_field<&Trading::offers>(223, "trade_offers", server),
            field<&Trading::accepted>(224, "trade_accepted", server),
            field<&Trading::version>(225, "trade_version", server).within(any_count),
            field<&Trading::changed>(226, "trade_changed", server),
            field<&Trading::fingerprint>(227, "trade_fingerprint", server).opaque()};
  }
};

// Raised after the exchange. Its Vetoes are asked just before.
struct Traded {
  EntityId one{};
  EntityId other{};
};

// Those of its offers that it still has.
std::vector<EntityId> offers_of(const World& world, EntityId who);

// If it is in a trade, that ends, and its partner is told why.
void end_trade(World& world, EntityId who, std::string_view why);

void add_trade(Setup& setup);

}  // namespace patina
