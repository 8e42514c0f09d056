// A team of bots plays the dungeon.

#include <list>

#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include "client/bot/bot.hpp"
#include "common/net/enet_transport.hpp"
#include "server/game/audits.hpp"
#include "server/game/health/health.hpp"
#include "server/game/maps/maps.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr Ticks most_ticks = Ticks{30} * 600;

struct Member {
  Member(Address server, std::uint64_t number)
      : transport(EnetTransport::connect(server).value()),
        secure(*transport, {protocol_version, KeyPair::from_seed(number)}),
        client(secure, {.name = "bot"}),
        bot(number) {}

  std::unique_ptr<EnetTransport> transport;
  SecureClient secure;
  Client client;
  Bot bot;
};

// The game's clock is moved by hand, as fast as the datagrams go.
TEST(Delving, BotsWinTheDungeonOverUdp) {
  spdlog::set_level(spdlog::level::err);
  const auto simulation = Simulation::create({.map = "dungeon", .seed = 3}).value();
  const World& world = simulation->world();
  const auto transport =
      EnetTransport::listen({.bind = "127.0.0.1", .port = 0, .peers = 3}).value();
  Server server(*simulation, *transport, {});
  std::list<Member> team;
  for (std::uint64_t number = 0; number < 3; ++number)
    team.emplace_back(transport->local_address(), number);

  double kills = 0;
  bool told = false;
  for (Ticks tick = 1; run_number(world) == 0; ++tick) {
    ASSERT_LT(tick, most_ticks);
    const Time now = world.rate().time(tick);
    kills = 0;
    for (auto& [line, secure, client, bot] : team) {
      client.steer(bot.decide(client));
      client.update(now);
      ASSERT_NE(client.state(), Client::State::ended) << client.farewell();
      told = told || client.globals().find(client.catalog().key("won_by")) != nullptr;
      const Mirrored* self = client.mirror().find(client.avatar());
      if (self != nullptr) kills += self->state.number(client.catalog().key("kills"));
      if (self == nullptr) line->wait(5ms);
    }
    server.tick(now);
  }
  EXPECT_TRUE(told);
  EXPECT_GT(kills, 5);
  EXPECT_EQ(audit(world), Faults());
}

TEST(Delving, MirrorsEndUpRightOnABadNetwork) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    Scenario game({.link = {.loss = 0.1, .duplication = 0.1, .delay = 30ms, .jitter = 40ms},
                   .map = "dungeon",
                   .seed = seed,
                   .audits = false});
    std::list<std::pair<Actor*, Bot>> team;
    for (std::uint64_t number = 0; number < 3; ++number)
      team.emplace_back(&game.connect({.name = "bot"}), number);
    for (Ticks tick = 1; run_number(game.world()) == 0; ++tick) {
      ASSERT_LT(tick, most_ticks);
      for (auto& [actor, bot] : team) actor->client.steer(bot.decide(actor->client));
      game.step();
      if (tick % 600 != 0) continue;
      for (auto& [actor, bot] : team) actor->client.steer({});
      game.run_until([&] {
        return std::ranges::all_of(team, [&](auto& member) { return game.in_sync(*member.first); });
      });
    }
    EXPECT_EQ(audit(game.world()), Faults());
  }
}

}  // namespace
}  // namespace patina
