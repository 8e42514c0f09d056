// What goes with a character, and how it is sent.

#include "tests/cluster/two_worlds.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

std::string field_of(SimulatedWorld& world, const std::string& id, std::string_view field) {
  return world.value(fmt::format("get {} {}", id, field));
}

TEST(Travel, ACharacterGoesWithAllThatItCarriesAndItsClientFollows) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  const std::string bag = TwoWorlds::equip(game.camp, "ada");
  const std::string gun = game.camp.value("give ada magnum");
  game.camp.value("set " + gun + " loaded 0");
  game.camp.value("set " + gun + " ground_seconds 2");
  const std::string rifle = game.camp.value("give ada rifle");
  game.camp.value("condition " + rifle + " rusty on");
  game.camp.value("request ada attach " + game.camp.value("give " + bag + " scope") + " " + rifle);
  game.camp.value("set " + game.camp.value("give " + bag + " nail") + " quantity 17");
  game.camp.value("set ada health 4");
  game.camp.value("set ada pouch.gauge 23");

  game.camp.value("travel ada town");
  game.await(game.town, "ada", ada);
  EXPECT_EQ(game.camp.world().entities().count(), 0U) << "not even its pouch is left behind";
  EXPECT_EQ(field_of(game.town, "ada", "health"), "4.0");
  EXPECT_EQ(field_of(game.town, "ada", "pouch.gauge"), "23");
  const std::string magnum = the(game.town, "base:magnum");
  EXPECT_EQ(field_of(game.town, magnum, "loaded"), "0");
  EXPECT_EQ(field_of(game.town, magnum, "ground_seconds"), "2.0");
  EXPECT_EQ(field_of(game.town, the(game.town, "base:rifle"), "rusty"), "true");
  EXPECT_EQ(field_of(game.town, the(game.town, "own:nail"), "holder"),
            the(game.town, "own:backpack"));
  EXPECT_EQ(field_of(game.town, the(game.town, "own:scope"), "holder"),
            the(game.town, "base:rifle"));
  EXPECT_EQ(game.town.value("total nail"), "17");
  EXPECT_THAT(game.camp.value("where ADA"), HasSubstr(R"("world":"town")"));
  EXPECT_TRUE(game.camp.replay().has_value());
  EXPECT_TRUE(game.town.replay().has_value());
}

TEST(Travel, AnItemKeepsOneSerialAndItsHistory) {
  TwoWorlds game;
  Connection& ada = game.join(game.camp, "ada");
  const std::string first_id = game.camp.value("give ada gem");
  game.camp.value("travel ada town");
  game.await(game.town, "ada", ada);
  const std::string serial = field_of(game.town, the(game.town, "own:gem"), "cluster_serial");
  EXPECT_EQ(serial, "camp/1/" + first_id);
  game.town.value("travel ada camp");
  game.await(game.camp, "ada", ada);
  EXPECT_EQ(field_of(game.camp, the(game.camp, "own:gem"), "cluster_serial"), serial);

  std::vector<std::string> lines;
  const auto history =
      nlohmann::json::parse(game.camp.value("history " + the(game.camp, "own:gem")));
  for (const auto& line : history["lines"]) {
    if (line["what"] != "taken")
      lines.push_back(line.value("what", "") + " " + line.value("by", ""));
  }
  EXPECT_THAT(lines, testing::ElementsAre("made the console", "left town", "arrived camp",
                                          "left camp", "arrived town"));
}

TEST(Travel, AFuseBurnsOnUnderTheOtherWorldsClock) {
  TwoWorlds game("[patch.'base:grenade'.explosive]\nfuse = 6");
  game.town.is_paused = true;
  game.run(5s);
  game.town.is_paused = false;
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("give ada grenade");
  game.run(1s);
  ada.client().steer({.pressed = {raw(Button::use)}});
  game.run(1s);
  const auto ticks_left = [&](SimulatedWorld& world) {
    return std::stoll(field_of(world, the(world, "base:grenade"), "fuse_end")) -
           raw(world.world().now());
  };
  const auto left = ticks_left(game.camp);
  ASSERT_GT(left, 100);
  game.camp.value("travel ada town");
  game.run_until([&] { return has(game.town, "ada"); });
  EXPECT_EQ(ticks_left(game.town), left);
  game.run(TickRate().time(left + 1));
  EXPECT_EQ(game.town.value("count grenade"), "0");
}

constexpr const char* travel_mod = R"(
  local Log = patina.component("Log", { due = 0, plain = 0, pet = patina.nobody, foe = patina.nobody, seen = {},
                                        spawns = 0, heard = "" }, { ticks = { "due" } })
  patina.on("spawned", function(id) if patina.is(id, "player") then Log:add(id).spawns = Log:add(id).spawns + 1 end end)
  patina.on("departing", function(player, world) Log:of(player).heard = patina.world() .. ">" .. world end)
  patina.on("arrived", function(player, from) Log:of(player).heard = Log:of(player).heard .. "<" .. from end)
  patina.veto("departing", function(player) if patina.get(player, "health") < 2 then return "too weak" end end)
  function on_script_loaded()
    patina.chat_command("go", "Leaves.", function(player, world)
      local log = Log:of(player)
      log.due, log.plain, log.seen = patina.tick() + 300, 5, { a = { 1, 2 } }
      log.pet, log.foe = patina.give(player, "gem"), patina.spawn("vest", 50, 20)
      patina.attach(player, "starter")
      local is_sent, reason = patina.travel({ player }, world)
      return is_sent and patina.worlds()[world], reason
    end)
  end
)";

constexpr const char* starter_script = R"(
  function on_script_loaded()
    patina.schedule("Update"):add(patina.system("gift", function() patina.give(entity, "scope") end)
      :exclusive():run_if(patina.conditions.run_once()))
  end
)";

TEST(Travel, ModsSendHearAndForbidAndTheirStateGoesAlong) {
  TwoWorlds game({}, travel_mod);
  game.pack.write("starter.lua", starter_script);
  game.camp.value("reload");
  game.town.value("reload");
  game.town.is_paused = true;
  game.run(2s);
  game.town.is_paused = false;
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("set ada health 1");
  EXPECT_THAT(game.camp.error("travel ada town"), HasSubstr("too weak"));
  game.camp.value("set ada health 5");

  EXPECT_EQ(game.camp.value("request ada say /go town"), "lasting");
  game.run_until([&] { return has(game.town, "ada"); });
  EXPECT_EQ(std::stoll(field_of(game.town, "ada", "Log.due")) - raw(game.town.world().now()), 300);
  game.await(game.town, "ada", ada);
  EXPECT_EQ(field_of(game.town, "ada", "Log.plain"), "5");
  EXPECT_EQ(field_of(game.town, "ada", "Log.seen"), "{a = {1, 2}}");
  EXPECT_EQ(field_of(game.town, "ada", "Log.pet"), the(game.town, "own:gem"));
  EXPECT_EQ(field_of(game.town, "ada", "Log.foe"), "null");
  EXPECT_EQ(field_of(game.town, "ada", "Log.heard"), "camp>town<camp");
  EXPECT_EQ(field_of(game.town, "ada", "Log.spawns"), "1");
  EXPECT_EQ(game.total("own:scope"), 1) << "what runs once has run";
}

TEST(Travel, ATravellerFollowsItsTypeInTheNewWorldWhoseScriptMayTakeItsItems) {
  TwoWorlds game;
  TempFolder other;
  other.write("toll.lua", R"(function on_script_loaded()
    patina.transact { { "take", entity, "nail", 1 }, { "take", entity, "base:magnum", 1 } }
  end)");
  SimulatedWorld& isle = game.add(
      "isle",
      write_travel_pack(other, "[patch.'base:player']\nscripts = ['toll']\nwalker.speed = 2",
                        "-- None."));
  Connection& ada = game.join(game.camp, "ada");
  const std::string speed = field_of(game.camp, "ada", "speed");
  game.camp.value("set " + game.camp.value("give ada nail") + " quantity 10");
  game.camp.value("give ada magnum");
  game.run(1s);
  game.camp.value("travel ada isle");
  game.await(isle, "ada", ada);
  EXPECT_EQ(isle.value("total nail"), "9");
  EXPECT_EQ(isle.value("total magnum"), "0");
  EXPECT_EQ(field_of(isle, "ada", "speed"), "2.0");

  isle.value("travel ada camp");
  game.await(game.camp, "ada", ada);
  EXPECT_EQ(field_of(game.camp, "ada", "speed"), speed);
  EXPECT_THAT(game.camp.value("show ada"), testing::Not(HasSubstr("toll")));
}

TEST(Travel, AFieldThatTheDestinationLacksIsKeptThroughARestartAndComesBack) {
  TwoWorlds game({}, R"(patina.component("Fame", { points = 0 }))");
  TempFolder plain;
  SimulatedWorld& isle = game.add("isle", write_travel_pack(plain));
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("set ada Fame true");
  game.camp.value("set ada Fame.points 7");
  game.run(1s);
  game.camp.value("travel ada isle");
  game.await(isle, "ada", ada);
  game.run(1s);
  TwoWorlds::restart(isle);
  isle.value("travel ada camp");
  game.await(game.camp, "ada", ada);
  EXPECT_EQ(field_of(game.camp, "ada", "Fame.points"), "7");
}

TEST(Travel, AWorldThatLacksATypeOrTheRoomTurnsTheTravellerBackWithTheReason) {
  TwoWorlds game("[item.relic]");
  TempFolder small;
  SimulatedWorld& isle =
      game.add("isle", write_travel_pack(small, "[patch.backpack]\ninventory = { grid = [1, 1] }"));
  Connection& ada = game.join(game.camp, "ada");
  const std::string bag = TwoWorlds::equip(game.camp, "ada");
  game.camp.value("give " + bag + " relic");
  game.camp.value("teleport ada 30 31");
  const auto try_isle = [&] {
    game.run(1s);
    game.camp.value("travel ada isle");
    game.step();
    game.await(game.camp, "ada", ada);
    game.run(1s);
    EXPECT_EQ(isle.world().entities().count(), 0U);
    return chat_of(ada);
  };
  EXPECT_THAT(try_isle(),
              HasSubstr("You are back: isle turned you away, as its packs have no own:relic."));
  EXPECT_EQ(field_of(game.camp, "ada", "y"), "31.0");

  game.camp.value("despawn " + the(game.camp, "own:relic"));
  for (int count = 0; count < 2; ++count)
    game.camp.value("give " + the(game.camp, "own:backpack") + " gem");
  EXPECT_THAT(try_isle(), HasSubstr("you could not carry your"));
  EXPECT_EQ(game.camp.value("count gem"), "2");
  EXPECT_TRUE(isle.replay().has_value());
}

TEST(Travel, OneThatNeitherWorldCanTakeIsHeldUntilThePacksAreMended) {
  TwoWorlds game("[item.relic]");
  Connection& ada = game.join(game.camp, "ada");
  game.camp.value("give ada relic");
  game.camp.value("travel ada town");
  game.step();
  game.pack.write("more.toml", "");
  game.camp.value("reload");
  game.town.value("reload");
  game.run(8s);
  TwoWorlds::restart(game.camp);
  EXPECT_EQ(game.camp.link().stats().held, 1U);
  EXPECT_EQ(game.total("own:relic"), 1);
  game.run_until([&] { return ada.reason().find("keeps it until it can") != std::string::npos; });

  game.pack.write("more.toml", "[item.relic]");
  game.camp.value("reload");
  game.await(game.camp, "ada", ada);
  EXPECT_EQ(game.camp.value("count relic"), "1");
}

TEST(Travel, WhatCannotBeDoneIsRefusedInWords) {
  TwoWorlds game;
  game.join(game.camp, "ada");
  game.camp.value("player doll 9 9");
  EXPECT_THAT(game.camp.error("travel ada twon"),
              HasSubstr("there is no world 'twon' (did you mean 'town'?)"));
  EXPECT_THAT(game.camp.error("travel ada town.3"), HasSubstr("there is no world"));
  EXPECT_THAT(game.camp.error("travel ada camp"), HasSubstr("this is camp"));
  EXPECT_THAT(game.camp.error("travel ada home"), HasSubstr("this is home"));
  EXPECT_THAT(game.camp.error("travel ada town doll"), HasSubstr("only a player's character"));
  EXPECT_THAT(game.camp.error("where nobody"),
              HasSubstr("no world has a character named 'nobody'"));
  ASSERT_TRUE(game.town.stop().has_value());
  game.run(1s);
  EXPECT_THAT(game.camp.error("travel ada town"), HasSubstr("town is not running"));
  EXPECT_TRUE(has(game.camp, "ada"));

  Scenario alone;
  alone.join("bob", {9, 9});
  EXPECT_THAT(alone.error("travel bob town"), HasSubstr("not joined to any other world"));
  EXPECT_THAT(content_errors("[object.door]\nportal = { to = 'a b' }"), HasSubstr("portal.to"));
}

TEST(Travel, APortalTakesAPartyToAWorldOfItsOwnAndBackToThatPortal) {
  TwoWorlds game;
  SimulatedWorld& first = game.add_ruin();
  SimulatedWorld& second = game.add_ruin();
  const std::string gate = game.camp.value("spawn gate 20 20");
  Connection& ada = game.join(game.camp, "ada");
  Connection& bob = game.join(game.camp, "bob");
  Connection& eve = game.join(game.camp, "eve");
  game.camp.value("teleport ada 20 19");
  game.camp.value("teleport bob 22 20");
  game.run(1s);
  game.camp.value("request ada interact " + gate);
  game.await(first, "ada", ada);
  game.await(first, "bob", bob);
  game.camp.value("teleport eve 20 19");
  game.camp.value("request eve interact " + gate);
  game.await(second, "eve", eve);

  first.value("travel ada home");
  game.await(game.camp, "ada", ada);
  EXPECT_NEAR(std::stod(field_of(game.camp, "ada", "x")), 20, 1.5);
  game.camp.value("travel ada " + second.membership().enrolment.world);
  game.await(second, "ada", ada);
}

}  // namespace
}  // namespace patina
