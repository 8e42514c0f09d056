// Arrivals that no sound world would send.

#include <gmock/gmock.h>

#include "proto/storage/packed_character.hpp"
#include "server/game/chat/chat_commands.hpp"
#include "server/game/players/players.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

class OddArrival : public testing::Test {
 protected:
  OddArrival() {
    game.simulation().apply(Enrolment{"home"});
    game.give(game.join("ada", {5, 5}), "banana");
    journey = game.simulation().checkpoint().front();
    journey.source = "away";
  }

  // EntityId::none if it is held.
  EntityId arrive_as(const std::string& identity) {
    journey.identity = identity;
    ++journey.arrival;
    game.simulation().apply(cluster_input::Arrival{journey});
    game.step();
    return character_of(game.world(), identity);
  }

  Scenario game;
  Journey journey;
};

TEST_F(OddArrival, AnItemThatIsAlreadyHereTurnsItsCarrierBack) {
  EXPECT_NE(arrive_as("first"), EntityId::none);
  EXPECT_EQ(arrive_as("second"), EntityId::none);
  EXPECT_EQ(game.count("banana"), 2);

  game.simulation().apply(cluster_input::Retry{});
  const Journey* back = game.world().resource<Membership>().journey_of("second");
  ASSERT_NE(back, nullptr);
  EXPECT_EQ(back->destination, "away");
  EXPECT_EQ(back->refusal,
            "home turned you away, as it already has the very Banana that you carry");
}

TEST_F(OddArrival, WhatShouldHaveStayedBehindIsLeftOut) {
  const Field rights = Operator::fields().front();
  PackedCharacter packed = decode_character(journey.character).value();
  SavedEntity& row = packed.entities.front();
  packed.schema.keys.emplace(rights.key, SavedKey{std::string(rights.name), false});
  row.state.set(rights.key, true);
  packed.orphans[row.id].values.emplace(rights.name, true);
  journey.character = encode(packed);

  const EntityId who = arrive_as("guest");
  ASSERT_NE(who, EntityId::none);
  EXPECT_FALSE(game.world().has<Operator>(who));
}

}  // namespace
}  // namespace patina
