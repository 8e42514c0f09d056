// What a modified client could read in its messages, and what anyone could read on the wire.

#include <set>

#include <gmock/gmock.h>

#include "tests/support/scenario.hpp"
#include "tests/support/tap.hpp"

namespace patina {
namespace {

std::string bytes_of(const PublicKey& key) { return {key.bytes.begin(), key.bytes.end()}; }

// As a Bundle's word holds it.
std::string bytes_of(std::uint64_t count) {
  std::string bytes;
  for (count *= 2; count >= 128; count /= 128) bytes += static_cast<char>(count % 128 + 128);
  return bytes + static_cast<char>(count);
}

bool shows(const Tap& tap, const std::string& secret) {
  return std::ranges::any_of(tap.messages, [&](const Tap::Message& message) {
    return message.bytes.find(secret) != std::string::npos;
  });
}

class Secrecy : public testing::Test {
 protected:
  Secrecy() {
    while (eve.state() != Client::State::playing) run(1);
    game.teleport(eve.avatar(), {10, 10});
    run(30);
  }

  void run(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      eve.update(game.now());
      game.step();
    }
    if (eve.state() == Client::State::ended) throw std::runtime_error(eve.farewell());
  }

  // By any part of any delta, whether or not the mirror took it.
  std::set<EntityId> ids_mentioned() {
    std::set<EntityId> ids;
    for (const auto& [sent, channel, bytes] : plain.messages) {
      if (sent || channel != Channel::state) continue;
      Delta delta;
      EXPECT_TRUE(decode(bytes, delta));
      ids.insert(delta.removed.begin(), delta.removed.end());
      for (const Record& record : delta.records) ids.insert(record.id);
      for (const Placement& placement : delta.placements) ids.insert(placement.id);
      for (const Cue& cue : delta.cues) {
        ids.insert(cue.source);
        EXPECT_TRUE(!cue.place || to_ground(*cue.place).at.x < 50);
      }
    }
    return ids;
  }

  Scenario game{{.admission = {.password = "open sesame"}}};
  KeyPair key = KeyPair::from_seed(1);
  PublicKey server_key;
  Tap wire{game.network().connect({}).first};
  SecureClient secure{wire,
                      {protocol_version, key, KeyPair::from_seed(2),
                       [this](const PublicKey& offered) {
                         server_key = offered;
                         return Result<>();
                       },
                       "open sesame"}};
  Tap plain{secure};
  Client eve{
      plain,
      {.name = "Eve the curious", .password = "open sesame", .takes_compressed_catalog = false}};
};

TEST_F(Secrecy, NothingOutsideTheViewIsSent) {
  Actor& bob = game.join("Bob the distant", {90, 10});
  const std::vector<EntityId> hidden{bob, game.give(bob, "magnum"), game.spawn("rifle", {80, 20}),
                                     game.spawn("grenade", {95, 20})};
  bob.walk({0, -1});
  bob.use();
  run(30);
  bob.drop();
  run(200);
  EXPECT_THAT(ids_mentioned(), testing::Each(testing::Not(testing::AnyOfArray(hidden))));
  EXPECT_FALSE(shows(plain, "Bob the distant"));

  game.teleport(eve.avatar(), {85, 10});
  run(30);
  EXPECT_THAT(ids_mentioned(), testing::IsSupersetOf(hidden));
  EXPECT_TRUE(shows(plain, "Bob the distant"));
}

TEST_F(Secrecy, NeitherAnothersPouchNorKeyIsSent) {
  Actor& bob = game.join("Bob the near", {12, 10});
  game.set(bob, "pouch.9mm", 765'432);
  game.set(eve.avatar(), "pouch.9mm", 876'543);
  // As a patch, as a whole record on coming into view, and on returning to the game.
  for (const double x : {12.0, 90.0, 12.0}) {
    game.teleport(bob, {x, 10});
    run(30);
  }
  game.rejoin(bob, {"bob", "open sesame"});
  run(30);
  EXPECT_TRUE(shows(plain, "Bob the near"));
  EXPECT_TRUE(shows(plain, bytes_of(876'543)));
  EXPECT_FALSE(shows(plain, bytes_of(765'432)));
  EXPECT_FALSE(shows(plain, bob.key.public_key.hex().substr(0, 16)));
  EXPECT_FALSE(shows(plain, bytes_of(bob.key.public_key).substr(0, 8)));
}

TEST_F(Secrecy, APlayerWhoIsAwayIsNotSent) {
  Actor& bob = game.join("Bob the absent", {90, 10});
  const EntityId magnum = game.give(bob, "magnum");
  bob.client.leave();
  run(2);
  const EntityId rifle = game.spawn("rifle", {90, 12});
  game.teleport(eve.avatar(), {85, 10});
  run(30);
  const std::set<EntityId> ids = ids_mentioned();
  EXPECT_TRUE(ids.contains(rifle));
  EXPECT_FALSE(ids.contains(bob) || ids.contains(magnum));
}

TEST_F(Secrecy, NoPlainTextIsOnTheWire) {
  for (const char* text : {"Eve the curious", "base:magnum"}) {
    EXPECT_TRUE(shows(plain, text)) << text;
    EXPECT_FALSE(shows(wire, text)) << text;
  }
  EXPECT_FALSE(shows(plain, "open sesame") || shows(wire, "open sesame"));
  EXPECT_FALSE(shows(wire, bytes_of(key.public_key)));
  EXPECT_FALSE(shows(wire, bytes_of(server_key)));
  for (const auto& [sent, channel, bytes] : plain.messages) {
    EXPECT_TRUE(bytes.size() < 6 || !shows(wire, bytes.substr(0, 8)));
  }
}

}  // namespace
}  // namespace patina
