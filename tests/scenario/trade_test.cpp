// Trade between two characters.

#include "server/game/trade/trade.hpp"

#include "tests/support/item_game.hpp"

namespace patina {
namespace {

// Ada offers a rifle with a scope, a stack and a bag with a coin. Bob offers a hammer, and accepts.
class Trade : public testing::Test {
 protected:
  Trade() {
    game.play(R"(give ada rifle as gun; give ada scope as sight; request ada attach sight gun
                 give ada scrap as pile; set pile quantity 10
                 give ada sack as bag; give bag coin as money; give bob hammer as tool
                 request ada trade bob; request bob trade ada
                 request ada offer gun; request ada offer pile; request ada offer bag
                 request bob offer tool; request bob accept)");
  }

  int version() { return game.world().get<Trading>(game.id("ada")).version; }
  void expect_nothing_moves_after(const std::string& change) {
    const std::string stale = fmt::format("request ada accept {}", version());
    game.play(change);
    EXPECT_REFUSED(game, stale, "the offer has changed");
    game.play("request ada accept; expect tool holder bob; expect bob carried 1");
  }

  ItemGame game;
};

TEST_F(Trade, ExchangesEverythingAtOnceIntoTheRoomThatItLeaves) {
  game.play(fmt::format("request ada accept {}", version()));
  game.play(R"(expect gun holder bob; expect pile holder bob; expect bag holder bob
               expect tool holder ada; expect sight holder gun; expect money holder bag)");
  EXPECT_REFUSED(game, "request ada accept", "not trading");
  EXPECT_REFUSED(game, "request bob accept", "not trading");
}

TEST_F(Trade, NothingMovesIfAnOfferedItemIsDropped) {
  expect_nothing_moves_after("request ada drop gun");
}

TEST_F(Trade, NothingMovesIfAnOfferedStackIsSplit) {
  expect_nothing_moves_after("request ada drop pile 9");
}

TEST_F(Trade, NothingMovesIfAnOfferedGunIsFired) {
  expect_nothing_moves_after("input ada use; step 1; expect gun loaded 29");
}

TEST_F(Trade, NothingMovesIfAnOfferedBagIsEmptied) {
  expect_nothing_moves_after("request ada drop money");
}

TEST_F(Trade, NothingMovesIfAnOfferedGunLosesItsScope) {
  expect_nothing_moves_after("request ada drop sight");
}

TEST_F(Trade, NothingMovesIfAnOfferedItemRusts) {
  expect_nothing_moves_after("condition gun rusty on");
}

TEST_F(Trade, NothingMovesIfAnOfferIsWithdrawnOrDestroyed) {
  expect_nothing_moves_after("request ada withdraw pile");
  game.play("request bob withdraw tool; request bob offer tool; request bob accept");
  expect_nothing_moves_after("despawn gun");
}

TEST_F(Trade, NothingMovesWithoutRoomOnOneSide) {
  game.play("give bob key as key");
  EXPECT_REFUSED(game, "request ada accept", "they cannot take it all");
  game.play("despawn key; request ada accept; expect bag holder bob");
}

TEST_F(Trade, EndsWhenOneWalksOffDiesOrDeclines) {
  game.play("teleport bob 10 20");
  EXPECT_REFUSED(game, "request ada accept", "not near enough");
  game.play("step 6; teleport bob 10 13");
  EXPECT_REFUSED(game, "request ada accept", "not trading");
  for (const char* end : {"request bob decline", "request bob dismiss trade", "set bob health 0"}) {
    game.play(fmt::format("request ada trade bob; request bob trade ada; {}", end));
    EXPECT_REFUSED(game, "request ada accept", "not trading");
  }
  game.play("expect gun holder ada");
}

TEST_F(Trade, OneItemIsInOneTrade) {
  game.play("player cy 12 10");
  EXPECT_REFUSED(game, "request ada trade cy", "already trading");
  EXPECT_REFUSED(game, "request cy trade ada", "already trading");
  EXPECT_REFUSED(game, "request ada offer gun", "already offered");
  EXPECT_REFUSED(game, "request ada offer money", "already offered");
  EXPECT_REFUSED(game, "request bob offer gun", "only what you carry");

  game.play(R"(request ada drop gun; teleport cy 10.9 10; request cy move gun cy; player di 13 10
               request cy trade di; request di trade cy; request cy offer gun; request di accept
               request ada accept; request bob accept; expect gun holder cy
               request cy accept; expect gun holder di)");
}

TEST(Trades, BeginOnlyWhenBothHaveAskedInTime) {
  ItemGame game;
  game.play("give ada key as key; request ada trade bob");
  EXPECT_REFUSED(game, "request ada offer key", "not trading");
  EXPECT_REFUSED(game, "request ada trade ada", "yourself");
  game.play("step 900; request bob trade ada");
  EXPECT_REFUSED(game, "request ada offer key", "not trading");
  game.play("request ada trade bob; request ada offer key");
}

TEST(Trades, ADisconnectAtTheCommitMovesAllOrNothing) {
  for (int ticks_apart = 0; ticks_apart < 3; ++ticks_apart) {
    ItemGame game;
    Actor& cy = game.join("cy", {12, 10});
    game.play(R"(give cy key as key; give ada hammer as tool; request cy trade ada
                 request ada trade cy; request cy offer key; request ada offer tool
                 request ada accept)");
    const EntityId character = cy;
    cy.request("accept");
    game.step(ticks_apart);
    cy.client.leave();
    game.step(10);
    const bool has_moved = game.holder(game.id("key")) == game.id("ada");
    EXPECT_EQ(game.holder(game.id("key")), has_moved ? game.id("ada") : character);
    EXPECT_EQ(game.holder(game.id("tool")), has_moved ? character : game.id("ada"));
    EXPECT_REFUSED(game, "request ada accept", "not trading");
  }
}

TEST_F(Trade, AClickOnAButtonThatIsGoneOrDisabledDoesNothing) {
  const std::string click = fmt::format("request ada click trade accept-{}", version());
  EXPECT_REFUSED(game, click, "cannot do that now");
  game.play("step 30; request ada withdraw bag; request bob accept; step 30");
  EXPECT_REFUSED(game, click, "has changed");
  game.play(fmt::format("request ada click trade accept-{}; expect gun holder bob", version()));
}

}  // namespace
}  // namespace patina
