// Reloading while people play.

#include <list>

#include "client/bot/bot.hpp"
#include "server/game/audits.hpp"
#include "server/game/items/inventory.hpp"
#include "tests/support/modded.hpp"

namespace patina {
namespace {

constexpr Link bad_link{.loss = 0.1, .duplication = 0.1, .delay = 40ms, .jitter = 30ms};

TEST(Reload, KeepsLiveStateAndAppliesNewNumbersAndLooksWithinASecond) {
  Scenario game({.link = bad_link});
  auto& ada = game.join("ada", {10, 10});
  const auto gun = game.give(ada, "magnum");
  const auto lying = game.spawn("rifle", {15, 10});
  const auto doomed = game.spawn("bat", {15, 12});
  game.set(gun, "loaded", 5);
  game.run(3s);
  game.edit("own.toml", R"(
    [patch."base:magnum"]
    label = "Peacemaker"
    gun = { magazine = 2, cooldown = 0.2 }
    [patch."base:player"]
    walker.speed = 8
  )");
  game.edit("main.lua", "patina.component('Shifts', { keys = 1 })");
  game.despawn(doomed);
  game.value("reload");
  EXPECT_EQ(game.number(gun, "cooldown"), 0.2);
  EXPECT_EQ(game.number(gun, "loaded"), 2);
  EXPECT_EQ(game.number(gun, "ammo"), 11);
  const Ticks ticks = game.run_until([&] {
    EXPECT_TRUE(ada.sees(lying));
    return ada.look_of(gun).label == "Peacemaker" && game.in_sync(ada);
  });
  EXPECT_LT(ticks, 30);
  EXPECT_EQ(ada.number(ada, "speed"), 8);
  game.step(59 - ticks);
  EXPECT_FALSE(game.rusty(lying));
  game.step();
  EXPECT_TRUE(game.rusty(lying));
}

TEST(Reload, TenTimesLeavesOneTimerAndOneHandler) {
  Modded game(R"(function on_script_loaded()
    update:add(system("count", function(r) r.n = r.n + 1 end):resource(R):run_if(when.on_timer(1)))
    patina.on("spawned", function() note("spawned") end)
  end)");
  game.spawn("a", {1, 1});
  game.run(1s);
  for (int count = 0; count < 10; ++count) game.value("reload");
  game.spawn("a", {1, 1});
  EXPECT_EQ(game.notes_after(30), "spawned");
  EXPECT_EQ(game.value("get world R.n"), "2");
}

TEST(Reload, MakesNothingAddedAgainAndHidesNoAddition) {
  Modded game(
      "update:add(system('s', function(rows) for id in rows:each() do note(id) end "
      "end):query(query():added(A)))");
  game.spawn("a", {1, 1});
  EXPECT_EQ(game.notes_after(1), "1");
  game.spawn("a", {1, 1});
  game.value("reload");
  game.value("reload");
  EXPECT_EQ(game.notes_after(2), "2");
}

TEST(Reload, ABrokenEditChangesNothingAndNamesItsPlace) {
  const std::vector<std::array<std::string, 3>> edits{
      {"main.lua", "\nif then", "main.lua:2:"},
      {"main.lua", with_globals("\nfunction on_script_loaded() patina.despawn(1)\nerror('no') end"),
       "main.lua:3: no"},
      {"main.lua", "\nwhile true do end", "main.lua:2:"},
      {"more.toml", "[item.x]\nlable = 'x'", "more.toml:2: item.x.lable"},
      {"own.toml", "", "the type own:a is gone, and 1 of it would be lost"},
      {"more.toml", "[patch.map.empty]\nwalls = [{ x = 1, y = 1 }]",
       "is in a wall, and own:a 1 is there"},
      {"more.toml", "[patch.map.empty]\nhidden = true", "needs a restart"}};
  for (const auto& [file, text, error_text] : edits) {
    Modded game("update:add(noting('old'))");
    game.spawn("a", {1.5, 1.5});
    const std::string hash = game.value("hash");
    game.edit(file, text);
    EXPECT_THAT(game.error("reload"), HasSubstr(error_text));
    EXPECT_EQ(game.value("hash"), hash);
    EXPECT_EQ(game.notes_after(1), "old");
  }
}

TEST(Reload, ClientsSeeANewDefaultOnWhatWasNeverWritten) {
  Modded game("");
  auto& ada = game.join("ada", {10, 10});
  const auto fresh = game.spawn("a", {15, 10});
  const auto written = game.spawn("a", {15, 11});
  game.set(written, "A.n", 1);
  game.step(3);
  game.edit("own.toml", "[item.a]\ncomponents.A.n = 4");
  game.value("reload");
  game.run(1s);
  EXPECT_EQ(ada.number(fresh, "own:A.n"), 4);
  EXPECT_EQ(ada.number(written, "own:A.n"), 1);
}

TEST(Reload, FollowsFieldsByName) {
  Scenario game({.content = "[item.x]\ncomponents.C = {}\n[item.y]",
                 .script = "patina.component('C', { kept = 5, gone = 1, retyped = 1 })"});
  const auto x = game.spawn("x", {1, 1});
  const auto stripped = game.spawn("x", {1, 1});
  const auto y = game.spawn("y", {1, 1});
  game.set(x, "C.kept", 0);
  game.value(fmt::format("set {} C false", raw(stripped)));
  game.edit("main.lua",
            "patina.component('Aa', {}) patina.component('C', { kept = 6, fresh = 7, retyped = "
            "'text' })");
  game.edit("own.toml", "[item.a]\n[item.x]\ncomponents.C = {}\n[item.y]\ncomponents.C.fresh = 8");
  game.value("reload");
  EXPECT_EQ(game.number(x, "C.kept"), 0);
  EXPECT_EQ(game.number(x, "C.fresh"), 7);
  EXPECT_EQ(game.text(x, "C.retyped"), "text");
  EXPECT_EQ(game.text(stripped, "C"), "false");
  EXPECT_EQ(game.number(y, "C.fresh"), 8);
  EXPECT_EQ(game.count("x"), 2);
}

// Guards and puppets who shoot, throw, open chests and man turrets.
void stir(Scenario& game, Random& random) {
  constexpr std::array actions{"use",        "use",          "reload",   "interact",
                               "press drop", "release drop", "select 1", "select 2",
                               "move 1 0",   "move -1 0",    "aim 90"};
  constexpr std::array gifts{"rifle", "grenade", "banana", "bat", "smg", "ammo_9mm"};
  const auto who = random.below(2);
  game.ask(fmt::format("input p{} {}", who, actions[random.below(actions.size())]));
  if (random.chance(0.1))
    game.ask(fmt::format("give p{} {}", who, gifts[random.below(gifts.size())]));
  if (random.chance(0.05))
    game.ask(fmt::format("teleport p{} {}", who, random.chance(0.5) ? "14.5 14" : "29.5 27.5"));
}

ScenarioOptions outpost() { return {.packs = {"frost", "deathmatch"}, .map = "outpost"}; }

TEST(Reload, WithoutAnEditLeavesNoTraceOnAFight) {
  const auto hashes = [](bool reloads) {
    Scenario game(outpost());
    game.value("player p0 14.5 14");
    game.value("player p1 30.5 14");
    Random random(1);
    std::vector<std::string> all;
    for (int tick = 0; tick < 300; ++tick) {
      stir(game, random);
      game.step();
      if (reloads) game.value("reload");
      all.push_back(game.value("hash"));
    }
    return all;
  };
  const auto undisturbed = hashes(false);
  const auto reloaded = hashes(true);
  EXPECT_EQ(std::ranges::mismatch(undisturbed, reloaded).in1 - undisturbed.begin(), 300);
}

TEST(Reload, AnyPartMayGoAndComeBackWithoutLosingAnItem) {
  const std::vector<std::string> edits{
      "rifle]\ngun = false\nburst = false",
      "rifle]\nburst = false",
      "rifle]\nrustable = false",
      "grenade]\nexplosive = false",
      "banana]\nsupply = false",
      "bat]\nmelee = false",
      "chest]\nchest = false",
      "chest]\ninventory.grid = [3, 3]",
      "chest]\ninventory = false\nchest = false",
      "door]\ndoor = false\nbody = false",
      "turret]\ngun = false",
      "turret]\nsmart = false\n[patch.query.gunner_slots]\nslots = 'care'",
      "guard]\nbrain = false\n[patch.sentry]\nbrain = false",
      "guard]\ninventory.slots = 1",
      "guard]\nhealth = false",
      "guard]\ncollector = false",
      "guard]\nhands = false\nmelee = false",
      "player]\nthrower = false",
      "player]\nrespawn = false",
      "player]\ncollector = false",
      "player]\ninventory.slots = 1",
      "player]\nhands = false\nmelee = false\nthrower = false",
      "player]\nwalker = false\nrespawn = false",
      "player]\nhealth = false\nrespawn = false",
      "rifle_pad]\npickup = false",
      "flag]\ngoal = false"};
  Scenario game(outpost());
  game.value("player p0 14.5 14");
  game.value("player p1 30.5 14");
  const auto items = [&] {
    return std::ranges::count_if(game.world().entities().all(), [&](EntityId id) {
      return game.world().part<Item>(id) != nullptr;
    });
  };
  Random random(2);
  for (const std::string& edit : edits) {
    for (const std::string& content : {"[patch." + edit, std::string()}) {
      SCOPED_TRACE(content);
      const auto before = items();
      game.edit("own.toml", content);
      game.value("reload");
      ASSERT_EQ(items(), before);
      ASSERT_EQ(audit(game.world()), Faults());
      for (int tick = 0; tick < 45; ++tick) {
        stir(game, random);
        game.step();
      }
    }
  }
}

TEST(Reload, MirrorsEndUpRightHoweverOftenItComes) {
  for (const char* map : {"yard", "dungeon"}) {
    Scenario game({.link = bad_link, .map = map});
    Random random(3);
    std::list<std::pair<Actor*, Bot>> bots;
    for (int tick = 0; tick < 600; ++tick) {
      if (tick % 100 == 0) bots.emplace_back(&game.connect({.name = "bot"}), tick);
      for (auto& [actor, bot] : bots) actor->client.steer(bot.decide(actor->client));
      game.step();
      if (!random.chance(0.08)) continue;
      game.edit("own.toml", fmt::format("[condition.c{}]\n[patch.player.health]\nmax = {}", tick,
                                        10 + tick % 7));
      game.value("reload");
    }
    for (auto& [actor, bot] : bots) actor->client.steer({});
    game.run_until([&] {
      return std::ranges::all_of(bots, [&](auto& member) { return game.in_sync(*member.first); });
    });
    EXPECT_EQ(game.server().dropped(), 0);
  }
}

}  // namespace
}  // namespace patina
