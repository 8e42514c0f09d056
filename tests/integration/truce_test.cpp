// The bots that scripts/play starts leave a person alone, until that person attacks one.

#include <list>

#include <gtest/gtest.h>

#include "client/bot/bot.hpp"
#include "server/game/health/health.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Four bots and a person in the yard.
class Yard {
 public:
  Yard(std::uint64_t seed, bool spares_people)
      : game({.feature = [this](Setup& setup) { watch(setup.world); },
              .map = "yard",
              .seed = seed,
              .audits = false}) {
    for (std::uint64_t number = 0; number < 4; ++number) {
      bots.emplace_back(&game.join(fmt::format("bot-{}", number), {19.5, 13.5}),
                        Bot(mix(seed, number), spares_people));
    }
    person = &game.join("ada", {20.5, 13.5});
  }

  void step() {
    for (auto& [actor, bot] : bots) actor->client.steer(bot.decide(actor->client));
    game.step();
  }

  Actor* person = nullptr;
  std::vector<EntityId> attackers_of_person;
  int wounds_of_bots = 0;
  Scenario game;
  std::list<std::pair<Actor*, Bot>> bots;

 private:
  void note(const World& world, EntityId victim, EntityId attacker) {
    if (victim == *person) {
      attackers_of_person.push_back(attacker);
    } else if (world.type_of(victim).name == "base:player") {
      ++wounds_of_bots;
    }
  }
  void watch(World& world) {
    world.observe<Hurt>([this](World& in, const Hurt& hurt) { note(in, hurt.id, hurt.attacker); });
    world.observe<Died>([this](World& in, const Died& died) { note(in, died.id, died.killer); });
  }
};

TEST(Truce, APersonWhoStandsOrStrollsIsNeverHurtWhileTheBotsFightEachOther) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Yard yard(seed, true);
    Random random(seed);
    for (int tick = 0; tick < 240 * 30; ++tick) {
      const Vec2 goal{random.between(3, 37), random.between(2, 19)};
      if (tick > 60 * 30 && tick % 40 == 0)
        yard.person->walk(goal - yard.game.position(*yard.person));
      yard.step();
    }
    EXPECT_EQ(yard.attackers_of_person.size(), 0);
    EXPECT_GT(yard.wounds_of_bots, 20);
  }
}

TEST(Truce, OtherBotsSpareNobody) {
  Yard yard(1, false);
  for (int tick = 0; tick < 60 * 30; ++tick) yard.step();
  EXPECT_GT(yard.attackers_of_person.size(), 0);
}

TEST(Truce, OnlyTheBotThatWasAttackedFightsBack) {
  Yard yard(1, true);
  const EntityId victim = *yard.bots.front().first;
  yard.step();
  for (int round = 0; round < 8; ++round) {
    yard.game.teleport(victim, {20, 5});
    yard.game.teleport(*yard.person, {19.2, 5});
    yard.game.ask(fmt::format("give {} knife", raw(victim)));
    yard.person->use();
    for (int tick = 0; tick < 5 * 30; ++tick) yard.step();
  }
  ASSERT_GT(yard.attackers_of_person.size(), 0);
  for (const EntityId attacker : yard.attackers_of_person) EXPECT_EQ(attacker, victim);
}

}  // namespace
}  // namespace patina
