// Windows that mods show, and what players do in them.

#include "server/game/windows/stored_windows.hpp"
#include "tests/script/talking.hpp"

namespace patina {
namespace {

constexpr const char* form = R"(
  function form(player, stock)
    return patina.show(player, "form", { title = "Form", "Words",
      { kind = "button", key = "buy", text = "Buy" },
      { kind = "box", enabled = false, { kind = "button", key = "steal", text = "Steal" } },
      { kind = "number", key = "count", min = 2, max = tonumber(stock) or 10, step = 2 },
      { kind = "choice", key = "size", options = { "small", "large" } },
      { kind = "field", key = "name", max = 12 } })
  end
  patina.chat_command("form", "Opens it.", form)
  patina.on("clicked", function(_, window, key, value, values)
    note(("%s.%s=%s/%s"):format(window, key, value, values.count))
  end)
  patina.on("dismissed", function(_, window) note("dismissed " .. window) end)
)";

TEST(ModWindows, AShopOpensByACommandAndClosesByAClick) {
  Talking game(R"(
    function on_script_loaded()
      patina.chat_command("shop", "Opens the shop.", function(player, ...)
        patina.show(player, "shop", { title = "Shop",
          { kind = "text", text = "What will it be?" },
          { kind = "button", key = "buy", text = "Buy", enabled = true } })
      end)
      patina.on("clicked", function(player, window, key, value)
        patina.hide(player, window)
        patina.tell(player, "Sold.")
      end)
    end)");
  ASSERT_TRUE(game.ada.client.say("/shop"));
  ASSERT_THAT(game.windows_of(game.ada), ElementsAre("own:shop"));
  const Widget& shop = game.ada.client.windows().at("own:shop");
  EXPECT_EQ(shop.text, "Shop");
  EXPECT_EQ(shop.children.at(0).text, "What will it be?");

  game.play("request ada click shop buy");
  EXPECT_THAT(game.heard_by(game.ada), ElementsAre("Sold."));
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  EXPECT_THAT(game.error("request ada click shop buy"), HasSubstr("not open"));
}

TEST(ModWindows, AForgedEventDoesNothing) {
  Talking game(form);
  game.play("player bob 12 12; request ada say /form");
  for (const char* forged :
       {"bob click form buy", "ada click other buy", "ada click form sell", "ada click form steal",
        "ada click form \"\"", "ada click form buy 1", "ada click form count",
        "ada click form count 0", "ada click form count 12", "ada click form count 3",
        "ada click form count nan", "ada click form count 1e999", "ada click form size huge",
        "ada click form name thirteen char"}) {
    EXPECT_NE(game.error(fmt::format("request {}", forged)), "") << forged;
  }
  EXPECT_EQ(game.notes(), "");
  game.play(
      "request ada click form count 4.0; request ada click form size large; request ada click form "
      "name a %s {} b");
  EXPECT_EQ(game.notes(), "form.count=4/4 form.size=large/4 form.name=a %s {} b/4");
}

TEST(ModWindows, WhatWasEnteredOutlastsUpdatesAndAReloadWhileItFits) {
  Talking game(form);
  game.play(
      "request ada say /form; request ada click form count 8; request ada say /form; reload; step "
      "3");
  game.play("request ada say /form; request ada click form buy");
  EXPECT_EQ(game.notes(), "form.buy=nil/8");
  game.play("request ada say /form 6; request ada click form buy");
  EXPECT_EQ(game.notes(), "form.buy=nil/2");
}

TEST(ModWindows, AValueThatIsRefusedIsNotKept) {
  Talking game(std::string(form) + R"(
    patina.on("clicked", function(player, _, _, value)
      if value ~= 10 then return end
      form(player)
      return nil, "too many"
    end))");
  game.play("request ada say /form");
  EXPECT_EQ(game.error("request ada click form count 10"), "too many");
  game.play("notes; request ada click form buy; request ada click form count 6");
  EXPECT_EQ(game.error("request ada click form count 10"), "too many");
  game.play("request ada say /form; request ada click form buy");
  EXPECT_EQ(game.notes(), "form.buy=nil/2 form.count=6/6 form.count=10/10 form.buy=nil/6");
}

TEST(ModWindows, APanelForEveryoneTakesNoValues) {
  Talking game(R"(function vote()
    patina.show(patina.everyone, "vote", { place = "top", { kind = "field", key = "name" } })
  end)");
  game.play("call vote");
  EXPECT_THAT(game.script_messages(), HasSubstr("must be shown to each player"));
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
}

TEST(ModWindows, AClickIsRefusedOnceItsHandlerHasBeenStopped) {
  Talking game(std::string(form) + R"(
    patina.on("clicked", function(_, _, key) while key == "name" do end end))");
  game.play("request ada say /form");
  EXPECT_THAT(game.error("request ada click form name loop"), HasSubstr("has failed"));
  EXPECT_THAT(game.error("request ada click form buy"), HasSubstr("has failed"));
}

TEST(ModWindows, AReloadKeepsWindowsButNotPanelsOrWhatShowsALostType) {
  Talking game(R"(
    function open(ada)
      patina.show(ada, "plain", { "Words" })
      patina.show(ada, "kept", { { kind = "item", type = "a", quantity = 3 } })
      patina.show(ada, "lost", { { kind = "item", type = "zeppelin" } })
      patina.show(ada, "panel", { place = "top", "Words" })
    end)",
               {.files = {{"0.toml", "[item.zeppelin]"}}});
  game.play(fmt::format("call open {}", raw(EntityId(game.ada))));
  EXPECT_EQ(game.windows_of(game.ada).size(), 4);
  game.edit("0.toml", "");
  game.play("reload; step 30");
  ASSERT_THAT(game.windows_of(game.ada), ElementsAre("own:kept", "own:plain"));
  EXPECT_EQ(game.ada.client.catalog()
                .type(game.ada.client.windows().at("own:kept").children[0].type)
                .name,
            "own:a");
}

TEST(ModWindows, CloseCleanlyWhenThePlayerReconnectsOrDies) {
  Talking game(form);
  game.play("request ada say /form");
  const Actor& again = game.rejoin(game.ada);
  EXPECT_THAT(game.windows_of(again), IsEmpty());
  game.play("request ada say /form; set ada health 0");
  EXPECT_EQ(game.notes(), "dismissed form dismissed form");
  game.play("request ada say /form; request ada click form buy");
  EXPECT_EQ(game.notes(), "form.buy=nil/2");
}

TEST(ModWindows, APlayerCanCloseOneThatIsShownInEveryTick) {
  Talking game(R"(
    function on_script_loaded()
      update:add(system("nag", function(rows)
        for player in rows:each() do patina.show(player, "nag", { patina.tick() }) end
      end):query(query():with(patina.component("Player"))))
      patina.on("dismissed", function(player) patina.show(player, "nag", { "Again" }) end)
    end)");
  EXPECT_THAT(game.windows_of(game.ada), ElementsAre("own:nag"));
  game.play("request ada dismiss nag; step 90");
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  game.play("request ada say /help; request ada dismiss help");
  EXPECT_THAT(game.windows_of(game.ada), ElementsAre("own:nag"));
}

TEST(ModWindows, OneThatIsNearSomethingClosesWhenThePlayerWalksOff) {
  Talking game(std::string(form) + R"(
    patina.verb("chest", "read", "Read", function(player, chest)
      patina.show(player, "note", { near = chest, { kind = "button", key = "ok" } })
    end))");
  game.play(
      "spawn chest 11 10 as box; request ada interact box read; request ada click note ok; set ada "
      "x 20");
  EXPECT_THAT(game.error("request ada click note ok"), HasSubstr("out of reach"));
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  EXPECT_EQ(game.notes(), "note.ok=nil/nil dismissed note");
}

TEST(ModWindows, ThoseOverEntitiesGoToWhoIsNearAndEndWithTheEntity) {
  Talking game(R"(
    patina.on("spawned", function(id)
      if patina.is(id, "a") then patina.show(patina.everyone, "tag " .. id, { over = id, "Mine" }) end
    end))");
  const EntityId near = game.spawn("a", {14, 10});
  game.spawn("a", {35, 10});
  EXPECT_THAT(game.windows_of(game.ada), ElementsAre(fmt::format("own:tag {}", raw(near))));
  game.despawn(near);
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  for (int count = 0; count < 50; ++count) game.spawn("a", {15, 10});
  EXPECT_EQ(game.windows_of(game.ada).size(), StoredWindow::max_over_in_view);
}

TEST(ModWindows, AFaultyTreeIsAnErrorThatNamesTheCause) {
  Talking game(R"(
    local deep, wide, loop = { kind = "box" }, {}, { kind = "box" }
    for _ = 1, 7 do deep = { kind = "box", deep } end
    for at = 1, 2048 do wide[at] = "x" end
    loop[1] = loop
    local trees = { deep = { deep }, wide = wide, loop = { loop }, long = { ("x"):rep(2001) },
      kind = { { kind = "slider" } }, key = { { kind = "text", txet = "" } }, keyless = { { kind = "button" } },
      twice = { { kind = "button", key = "a" }, { kind = "field", key = "a" } },
      value = { { kind = "choice", key = "a", options = { "b" }, value = "c" } },
      nan = { { kind = "bar", value = 0 / 0 } } }
    function try(name) patina.show(patina.find("ada"), "w", trees[name]) end
    function many() for at = 1, 33 do patina.show(patina.find("ada"), "w" .. at, {}) end end)");
  const std::map<std::string, std::string> causes{{"deep", "8 deep"},
                                                  {"wide", "2048 widgets"},
                                                  {"loop", "8 deep"},
                                                  {"long", "2000 bytes"},
                                                  {"kind", "not 'slider'"},
                                                  {"key", "did you mean 'text'"},
                                                  {"keyless", "needs a 'key'"},
                                                  {"twice", "have the key 'a'"},
                                                  {"value", "not one of the choices"},
                                                  {"nan", "finite"}};
  for (const auto& [name, cause] : causes)
    EXPECT_THAT(game.error("call try " + name), HasSubstr(cause));
  EXPECT_THAT(game.windows_of(game.ada), IsEmpty());
  game.play("call many");
  EXPECT_THAT(game.script_messages(), HasSubstr("a player may have 32 windows"));
  EXPECT_EQ(game.windows_of(game.ada).size(), 32);
}

TEST(ModWindows, AnErrorInAClickDoesNotCloseTheShopForAll) {
  Talking game(std::string(form) + R"(
    patina.on("clicked", function(_, _, key, value)
      if key == "name" then note(value + 1) end
      if key == "buy" then return nil, "sold out" end
    end))");
  game.play("request ada say /form");
  EXPECT_THAT(game.error("request ada click form name word"), HasSubstr("has failed"));
  EXPECT_EQ(game.error("request ada click form buy"), "sold out");
  game.play("notes; request ada click form name 4");
  EXPECT_EQ(game.notes(), "form.name=4/2 5");
}

}  // namespace
}  // namespace patina
