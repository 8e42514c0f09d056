// Fresh keys cost nothing, and must not fill the world, its places or its log.

#include "server/game/players/players.hpp"
#include "server/session/joins.hpp"
#include "server/session/sessions.hpp"
#include "tests/open_server/open_server.hpp"

namespace patina {
namespace {

using nlohmann::json;

// Joins as Sessions makes them, without the handshakes that would take minutes.
class Flood : public OpenServer {
 protected:
  // They join in one tick. Gives the characters of those who got in.
  std::vector<EntityId> arrive(std::size_t count, const std::string& host) {
    if (!quota) quota.emplace(*game.simulation);
    std::vector<std::unique_ptr<Session>> owned;
    std::vector<Session*> sessions;
    while (sessions.size() < count) {
      const auto key = PublicKey::from_hex(fmt::format("{:064x}", ++keys_));
      owned.push_back(std::make_unique<Session>(PeerId{}, now, TokenBucket(1, 1), *key));
      owned.back()->name = fmt::format("bot {}", keys_);
      owned.back()->host = host;
      sessions.push_back(owned.back().get());
    }
    TickInput input;
    for (const auto& outcome : prepare_joins(sessions, world(), *quota, now)) {
      if (const auto* made = std::get_if<Join>(&outcome)) input.joins.push_back(*made);
      if (const auto* farewell = std::get_if<Farewell>(&outcome)) refusal = farewell->reason;
    }
    std::vector<EntityId> ids;
    for (const Result<EntityId>& id : tick(input))
      quota->note_arrival(ids.emplace_back(must(id)), host);
    return ids;
  }
  std::vector<Result<EntityId>> tick(const TickInput& input = {}) {
    auto joined = game.simulation->step(input);
    if (quota) quota->follow_tick();
    return joined;
  }
  std::size_t come_and_go(std::size_t count, const std::string& host) {
    const std::vector<EntityId> ids = arrive(count, host);
    tick({.leaves = ids});
    return ids.size();
  }
  void give_each(const std::vector<EntityId>& ids) {
    for (const EntityId id : ids) game.run(fmt::format("set {} pouch.9mm 1", raw(id)));
  }
  // As the first release left it, which counted nobody's time.
  void fill_an_older_world() {
    game.records = false;
    game.start({game.pack("older", "[patch.'base:player']\nguest_seconds = false")});
    std::vector<EntityId> leaves;
    while (keys_ < PlayerRules::max_characters) {
      TickInput input{.leaves = std::exchange(leaves, {})};
      while (input.joins.size() < 50) {
        const std::string name = fmt::format("old{}", ++keys_);
        input.joins.push_back({name, name});
      }
      for (const Result<EntityId>& id : tick(input)) leaves.push_back(must(id));
    }
    tick({.leaves = leaves});
  }

  std::optional<CharacterQuota> quota;
  std::string refusal;

 private:
  std::size_t keys_ = 0;
};

class FloodFrom : public Flood, public testing::WithParamInterface<const char*> {};

TEST_P(FloodFrom, TenMinutesOfItCostNobodyAnythingAndKeepNobodyOut) {
  const std::string host = GetParam();
  const std::vector<EntityId> real = arrive(3, host);
  give_each({real[0]});
  game.run(fmt::format("give {} magnum\nstep 60", raw(real[1])));
  tick({.leaves = real});

  // Slower than a machine can, which changes nothing once it is beyond the limits.
  for (; now < 10min; now += 5s) ASSERT_EQ(come_and_go(250, host), 250);
  EXPECT_LE(quota->characters(), CharacterQuota::max_guests_per_host + 250 + real.size());
  for (const EntityId id : real) EXPECT_TRUE(world().alive(id));
  EXPECT_EQ(come_and_go(1, home), 1);
  EXPECT_EQ(come_and_go(1000, host), 1000);
  game.run("audit");
  expect_to_replay();
}

INSTANTIATE_TEST_SUITE_P(Anywhere, FloodFrom, testing::Values("203.0.113.9", "127.0.0.2"));

TEST_F(Flood, AHelloFromOneThatLeavesInTheSameTickDoesNoHarm) {
  serve();
  Actor& hasty = connect("ada");
  hasty.frozen = true;
  bool is_connected = false;
  for (int tick = 0; tick < 10; ++tick, step()) {
    hasty.transport.poll([&](const TransportEvent& event) {
      is_connected |= event.kind == TransportEvent::Kind::connected;
    });
  }
  ASSERT_TRUE(is_connected);
  hasty.transport.send({}, Channel::control, encode(Hello{.name = "ada"}));
  hasty.transport.close({});
  step(2);
  EXPECT_FALSE(join("bob").ended());
}

TEST_F(Flood, OnlyAddressesOnTheInternetArePublic) {
  for (const char* host : {"127.0.0.1", "127.9.0.2", "10.1.2.3", "172.17.0.1", "192.168.1.2"})
    EXPECT_FALSE(is_public(host)) << host;
  for (const char* host : {"172.32.0.1", "192.169.0.1", "100.128.0.1", abroad})
    EXPECT_TRUE(is_public(host)) << host;
}

TEST_F(Flood, OneThatGathersGearIsLimitedAndOthersAreNot) {
  const std::vector<EntityId> ids = arrive(1100, abroad);
  EXPECT_EQ(ids.size(), CharacterQuota::for_a_public_host.burst);
  tick({.leaves = ids});
  give_each(ids);
  EXPECT_EQ(come_and_go(1, abroad), 0);
  EXPECT_THAT(refusal, HasSubstr("too many new players have come from this address"));
  EXPECT_EQ(come_and_go(1, home), 1);
  now += 61s;
  EXPECT_EQ(arrive(2, abroad).size(), 1);
}

TEST_F(Flood, LocalBotsJoinByTheThousandRunAfterRun) {
  for (int run = 0; run < 15; ++run, now += 60s) {
    const std::vector<EntityId> bots = arrive(1000, "127.0.0.1");
    ASSERT_EQ(bots.size(), 1000);
    give_each(bots);
    tick({.leaves = bots});
  }
}

TEST_F(Flood, AnOlderWorldThatIsFullMakesRoomAtTheCostOfThoseWhoNeverPlayed) {
  fill_an_older_world();
  game.run("give old100000 magnum\nset old99999 pouch.9mm 5\nteleport old99998 90 90");
  game.run("condition old99997 rare on\ngive old99996 bat");
  game.restart();
  EXPECT_EQ(arrive(10, abroad).size(), 10);
  EXPECT_EQ(quota->characters(), PlayerRules::max_characters);
  for (int number = 99'996; number <= 100'000; ++number)
    game.run(fmt::format("show old{}", number));
  EXPECT_THAT(game.error("show old99995"), HasSubstr("nothing is named"));
}

TEST_F(Flood, APrivateAddressHasThePublicLimitInAWorldThatIsHalfFull) {
  fill_an_older_world();
  game.restart();
  EXPECT_EQ(arrive(1100, "172.17.0.1").size(), CharacterQuota::for_a_public_host.burst);
}

TEST_F(Flood, AWorldWithNoGuestSaysThatItIsFullUntilItIsPruned) {
  fill_an_older_world();
  serve();
  EXPECT_FALSE(server->join_stats().has_room);
  EXPECT_THAT(join("ada").client.farewell(), HasSubstr("no room for new players"));
  EXPECT_EQ(game.run("prune empty 0")["removed"], PlayerRules::max_characters);
  EXPECT_TRUE(server->join_stats().has_room);
  EXPECT_FALSE(join("ada").ended());
}

TEST_F(Flood, AGuestIsOneOnlyWhileItIsAway) {
  serve();
  const KeyPair key = KeyPair::random();
  Actor& guest = join("guest", abroad, key);
  const EntityId id = guest;
  guest.client.leave();
  step(3);
  EXPECT_EQ(server->join_stats().guests, 1);
  game.run("reload");
  step();
  EXPECT_EQ(server->join_stats().guests, 1);
  EXPECT_EQ(EntityId{join("guest", abroad, key)}, id);
  EXPECT_EQ(server->join_stats().guests, 0);
}

TEST_F(Flood, OperatorsListAndPruneThoseWhoAreAway) {
  const std::vector<EntityId> ids = arrive(104, home);
  game.run("give 1 magnum as gun\nset 2 pouch.9mm 7");
  tick({.leaves = {ids[0], ids[1]}});
  game.run("step 1800");
  tick({.leaves = {ids[2]}});
  come_and_go(100, home);
  game.restart();
  game.join("back", fmt::format("{:064x}", 4));
  game.run("reload\nstep 300");

  const json page = game.run("characters");
  EXPECT_EQ(page["absent"], 203);
  EXPECT_EQ(page["characters"].size(), 100);
  EXPECT_EQ(page["characters"][0]["items"], json({{{"id", 105}, {"type", "base:magnum"}}}));
  EXPECT_EQ(page["characters"][0]["away_seconds"], 70);
  EXPECT_EQ(page["characters"][1]["rounds"], 7);
  EXPECT_EQ(page["characters"][2]["played_seconds"], 60);
  EXPECT_EQ(game.run("characters 3")["characters"].size(), 3);
  for (const char* command : {"characters 4", "prune", "prune 0", "prune all", "prune all -1"})
    EXPECT_NE(game.error(command), "") << command;

  EXPECT_EQ(game.run("prune all 1")["removed"], 0);
  EXPECT_EQ(game.run("prune guests 0")["removed"], 100);
  EXPECT_EQ(game.run("prune empty 0"), json({{"removed", 101}, {"kept", 2}, {"dropped_items", 0}}));
  EXPECT_EQ(game.run("prune all 0.0005")["dropped_items"], 1);
  EXPECT_EQ(game.run("get gun location"), "ground");
  EXPECT_EQ(game.run("count player"), 1);
  expect_to_replay();
}

TEST_F(Flood, AModKeepsItsOwnPruneCommand) {
  game.start({game.pack("garden", "", "patina.command('prune', '', function() return 'cut' end)")});
  EXPECT_EQ(game.run("prune"), "cut");
  must(game.simulation->reload({"test"}));
  EXPECT_EQ(game.run("prune all 0")["removed"], 0);
}

TEST_F(Flood, AnAddressThatHoldsEveryPlaceGivesSomeUp) {
  serve({.max_players = 8});
  for (int count = 0; count < 8; ++count) join("bot", abroad);
  Actor& newest = actors.back();
  EXPECT_THAT(join("bot", abroad).client.farewell(), HasSubstr("the server is full"));
  for (int count = 0; count < 4; ++count) EXPECT_FALSE(join("ada", home).ended());
  EXPECT_THAT(newest.client.farewell(), HasSubstr("more than its share"));
  EXPECT_TRUE(newest.client.may_return());
  for (const char* host : {home, abroad, "192.0.2.1"}) EXPECT_TRUE(join("late", host).ended());
  EXPECT_EQ(server->players(), 8);
}

TEST_F(Flood, ItsLinesInTheLogAreSummedUpAndOthersStillAppear) {
  serve();
  Actor& ada = join("ada", abroad);
  for (int count = 0; count < 150; ++count) {
    connect("bot", abroad);
    connect("a:b", abroad);
    connect("old", abroad).wire.send({}, Channel::control, "not a handshake");
  }
  step(30);
  for (Actor& actor : actors) {
    if (&actor != &ada) actor.client.leave();
  }
  join("bob", home);
  game.run("kick ada");
  actors.clear();
  step(1000);
  const std::string text = log.str();
  EXPECT_LE(std::ranges::count(text, '\n'), ConnectionLog::for_a_public_host.burst + 6);
  EXPECT_THAT(text, HasSubstr("bob joined from"));
  EXPECT_THAT(text, HasSubstr("dropped ada"));
  EXPECT_THAT(text, HasSubstr("left out 501 lines about joins, leaves and refusals, 501 of them "
                              "about 203.0.113.9"));
  EXPECT_EQ(server->join_stats().refused, 300);
}

TEST(LruMap, ForgetsWhatWasUsedLeastRecently) {
  LruMap<int, int> map(2);
  map.use(1, 10);
  map.use(2, 20);
  EXPECT_EQ(map.use(1, 0), 10);
  map.use(3, 30);
  EXPECT_EQ(map.use(1, 0), 10);
  EXPECT_EQ(map.use(2, 0), 0);
  EXPECT_EQ(map.size(), 2);
}

}  // namespace
}  // namespace patina
