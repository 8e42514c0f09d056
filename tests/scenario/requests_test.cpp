// Requests, from a client and from the console, and a mechanic that adds one of its own.

#include "server/game/requests/requests.hpp"

#include <gmock/gmock.h>

#include "server/game/audits.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/pickups/giving.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Requests : public testing::Test {
 protected:
  void open_the_chest() {
    ada.aim(0);
    ada.interact();
    game.step();
  }
  // What a client is told. Empty if it succeeded.
  std::string refusal_of(std::string verb, std::vector<Argument> arguments) {
    ada.request(std::move(verb), std::move(arguments));
    game.step(2);
    const std::vector<Reply> replies = ada.client.take_replies();
    EXPECT_EQ(replies.size(), 1);
    return replies.at(0).outcome ? "" : replies.at(0).outcome.error();
  }

  Scenario game{{.script = R"(
    local function is_cursed(item) return patina.get(item, "label") == "Knife" and "it is cursed" end
    patina.veto("dropped", is_cursed)
    patina.veto("unequipped", is_cursed))"}};
  Actor& ada = game.join("ada", {10, 10});
  const EntityId chest = game.spawn("chest", {11, 10});
};

TEST_F(Requests, TheConsoleDoesAtOnceWhatAClientCouldAskFor) {
  const EntityId gun = game.give(ada, "magnum");
  const std::string command = fmt::format("request ada transfer {}", raw(gun));
  EXPECT_EQ(game.error(command), "you have no container open");
  EXPECT_EQ(refusal_of("transfer", {gun}), "you have no container open");
  open_the_chest();
  game.value(command);
  EXPECT_EQ(game.holder(gun), chest);
  EXPECT_EQ(refusal_of("transfer", {gun}), "");
  EXPECT_EQ(game.holder(gun), ada);

  EXPECT_EQ(game.error(fmt::format("request {} transfer {}", raw(chest), raw(gun))),
            "only a character can do that");

  // No tick has closed the chest yet.
  game.teleport(ada, {30, 10});
  EXPECT_EQ(game.error(command), "you have no container open");
}

TEST_F(Requests, AVetosReasonIsShownForARequestAndForAKey) {
  const EntityId knife = game.give(ada, "knife");
  open_the_chest();
  EXPECT_THAT(refusal_of("transfer", {knife}), HasSubstr("it is cursed"));
  EXPECT_THAT(ada.client.refusal(), HasSubstr("it is cursed"));
  game.run(4s);
  EXPECT_EQ(ada.client.refusal(), "");

  ada.drop();
  game.step(3);
  EXPECT_THAT(ada.client.refusal(), HasSubstr("it is cursed"));
  EXPECT_EQ(game.holder(knife), ada);
}

TEST_F(Requests, BadOnesAreRefusedInWordsAndCostNoConnection) {
  const EntityId others = game.give(game.join("bob", {10, 11}), "magnum");
  open_the_chest();
  EXPECT_THAT(refusal_of("trasnfer", {others}), HasSubstr("did you mean 'transfer'"));
  EXPECT_EQ(refusal_of("transfer", {}), "ITEM is missing");
  EXPECT_EQ(refusal_of("transfer", {1.5}), "ITEM must be an entity");
  EXPECT_THAT(refusal_of("transfer", {others, others}), HasSubstr("too many"));
  for (const EntityId id : {others, chest, the_world, EntityId{999'999}, EntityId::none})
    EXPECT_EQ(refusal_of("transfer", {id}), "it is not there") << raw(id);
  game.set(ada, "health", 0);
  EXPECT_EQ(refusal_of("transfer", {others}), "you cannot do that now");
  EXPECT_FALSE(ada.client.request({"transfer", {std::string(Request::max_text_bytes + 1, 'x')}}));
  EXPECT_FALSE(ada.ended());
}

TEST_F(Requests, OneThatIsSentTwiceActsOnce) {
  const EntityId gun = game.give(ada, "magnum");
  open_the_chest();
  for (int count = 0; count < 2; ++count)
    ada.transport.send({}, Channel::control, encode(NumberedRequest{1, {"transfer", {gun}}}));
  game.step(2);
  EXPECT_EQ(game.holder(gun), chest);
  EXPECT_EQ(ada.client.take_replies().size(), 1);
}

TEST_F(Requests, AFloodIsRefusedBeyondTheLimitAndEachIsAnswered) {
  for (int count = 0; count < 200; ++count) ada.request("transfer", {chest});
  game.step(10);
  const std::vector<Reply> replies = ada.client.take_replies();
  EXPECT_EQ(replies.size(), 200);
  EXPECT_EQ(std::ranges::count(replies, "too many requests at once",
                               [](const Reply& reply) { return reply.outcome.error(); }),
            80);
}

// All that a studio's mechanic needs is here, and in public headers.
struct Battery {
  int charge = 50;
  double volts = 1.5;

  static Fields fields() {
    return {field<&Battery::charge>(256, "charge").within({0, 100}).settable().shown_as("Charge"),
            field<&Battery::volts>(257, "volts").within({0.5, 9})};
  }
};

void add_batteries(patina::Setup& setup) {
  setup.world.declare<Battery>(starts_with_it);
  setup.each_part("battery", [&](Type& type, const Reader& /*part*/) {
    setup.world.starts_with(type, Battery{});
  });
  const auto drain = [](World& world, EntityId who,
                        std::span<const Argument> arguments) -> Result<RequestValue> {
    const EntityId item = equipped_by(world, who);
    const auto amount = static_cast<int>(std::get<std::int64_t>(arguments[0]));
    if (!world.has<Battery>(item) || world.get<Battery>(item).charge < amount)
      return fail("there is not enough charge");
    const auto spare = give(world, who, world.type_of(item).id);
    PATINA_TRY(spare);
    world.write<Battery>(item).charge -= amount;
    world.write<Battery>(*spare).charge = amount;
    return *spare;
  };
  add_verb(setup, {"drain", {{"AMOUNT", ArgumentKind::whole, {1, 100}}}, drain});
  add_audit(setup.world, [](const World& world, Faults& faults) {
    for (const EntityId id : world.all_with<Battery>()) {
      if (world.get<Battery>(id).charge == 13) faults.emplace_back("a battery is unlucky");
    }
  });
}

class OwnMechanic : public testing::Test {
 protected:
  Scenario game{{.content = "[item.cell]\nbattery = {}", .feature = add_batteries}};
  Actor& ada = game.join("ada", {10, 10});
  const EntityId cell = game.give(ada, "cell");
};

TEST_F(OwnMechanic, ItsVerbWorksFromTheStockClientInOrderOverALossyLink) {
  ada.connection.up = ada.connection.down = {.loss = 0.2, .delay = 75ms};
  for (const std::int64_t amount : {30, 30, 20}) ada.request("drain", {amount});
  game.run(3s);
  const std::vector<Reply> replies = ada.client.take_replies();
  ASSERT_EQ(replies.size(), 3);
  EXPECT_EQ(game.number(std::get<EntityId>(replies[0].outcome.value().value()), "charge"), 30);
  EXPECT_EQ(replies[1].outcome.error(), "there is not enough charge");
  EXPECT_TRUE(replies[2].outcome);
  EXPECT_EQ(ada.number(cell, "charge"), 0);
  EXPECT_THAT(ada.client.catalog().verbs.back().kinds, ElementsAre(ArgumentKind::whole));
}

TEST_F(OwnMechanic, TheConsoleFollowsItsDeclarations) {
  EXPECT_THAT(game.error("request ada drain 0"), HasSubstr("give 1 to 100"));
  EXPECT_THAT(game.error("request ada drain 9223372036854775808"), HasSubstr("whole number"));
  EXPECT_EQ(game.value("get " + game.value("request ada drain 5") + " charge"), "5");
  EXPECT_THAT(game.error(fmt::format("set {} charge 101", raw(cell))), HasSubstr("give 0 to 100"));
  game.set(cell, "charge", 13);
  EXPECT_THAT(game.ask("audit").json, HasSubstr("unlucky"));
}

TEST_F(OwnMechanic, AReloadKeepsItsFieldInRangeAndTakesItOffWhatLosesThePart) {
  game.world().write<Battery>(cell) = {5000, 0};
  game.value("reload");
  EXPECT_EQ(game.number(cell, "volts"), 0.5);
  EXPECT_EQ(game.number(cell, "charge"), 100);
  game.edit("own.toml", "[item.cell]");
  game.value("reload");
  EXPECT_FALSE(game.world().has<Battery>(cell));
}

}  // namespace
}  // namespace patina
