// Items' histories: how they are queued, kept and told.

#include "server/persist/ledger_table.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

TEST(Ledger, WaitingLinesComeBackWholeByItemAndInOrder) {
  const LedgerEntry made{EntityId{1ULL << 54U},
                         "base:scrap",
                         {Tick{1LL << 40U}, LedgerAction::made, 31, 8191.5F, 0.25F, "ada (1)", 900},
                         7};
  LedgerQueue earlier;
  earlier.add(made);
  LedgerQueue later;
  later.add({EntityId{2}, "", {.tick = Tick{5}, .action = LedgerAction::taken, .by = "bob (2)"}});
  later.add({made.item, "", {.tick = Tick{3}, .action = LedgerAction::gone, .by = "ada (1)"}});
  earlier.append(later);

  std::vector<std::string> lines;
  earlier.each_by_item([&](const LedgerEntry& entry) {
    const auto& [tick, action, floor, x, y, by, quantity] = entry.line;
    lines.push_back(fmt::format("{} [{}] {} {} {} {} {:.2f} {:.2f} {} {}", raw(entry.item),
                                entry.type, entry.left_out, raw(tick), action_names[raw(action)],
                                floor, x, y, by, quantity));
  });
  EXPECT_THAT(lines,
              testing::ElementsAre(
                  "2 [] 0 5 taken 0 0.00 0.00 bob (2) 0",
                  "18014398509481984 [base:scrap] 7 1099511627776 made 31 8191.50 0.25 ada (1) 900",
                  "18014398509481984 [] 0 3 gone 0 0.00 0.00 ada (1) 0"));
}

TEST(Ledger, ForgetsTheItemsThatHaveBeenGoneLongest) {
  Archive archive;
  LedgerQueue entries;
  entries.add({EntityId{1}, "lasting", {Tick{1}, LedgerAction::made}});
  for (std::uint64_t id = 2; id < max_gone_items + 3; ++id) {
    for (const LedgerAction action : {LedgerAction::made, LedgerAction::gone})
      entries.add({EntityId{id}, "", {Tick{2}, action}});
  }
  must(archive.commit({}, entries));
  EXPECT_EQ(must(archive.history(EntityId{1})).type, "lasting");
  EXPECT_FALSE(archive.history(EntityId{2}));
  EXPECT_TRUE(archive.history(EntityId{3}));
}

TEST(History, TellsWhereAnItemCameFromAndWhoHeldItEvenWhenItIsGone) {
  SavedGame game;
  game.start();
  const std::string id =
      game.run("player ada 10 10\nplayer bob 20 10\nspawn magnum 10 10 as gun").dump();
  game.run("step 1\ninput ada drop\nstep 1");
  game.restart();
  game.run("teleport gun 20 10\nstep 1\nreload\ndespawn gun");
  const auto history = game.run("history " + id);
  std::vector<std::string> lines;
  for (const auto& line : history["lines"])
    lines.push_back(fmt::format("{} {} {}", line["tick"].dump(), line["what"].get<std::string>(),
                                line["by"].get<std::string>()));
  EXPECT_THAT(lines,
              testing::ElementsAre("1 made the console", "1 taken ada (1)", "2 dropped ada (1)",
                                   "3 taken bob (2)", "4 gone the console"));
  EXPECT_EQ(history["type"], "base:magnum");
  EXPECT_THAT(game.error("history ada"), HasSubstr("not an item"));
  EXPECT_THAT(game.error("history 999"), HasSubstr("nothing on 999"));
}

TEST(History, KeepsTheOriginAndTheNewestLines) {
  SavedGame game;
  const std::string mod = game.pack("own", "[object.rack]\npickup = { template = 'base:magnum' }");
  game.start({mod});
  game.run("spawn rack 10 10 as rack\nplayer \"'; DROP TABLE ledger; --\" 10 10\nstep 1");
  for (int round = 0; round < 50; ++round) game.run("teleport 3 10 10\nstep 1");
  const auto history = game.run("history 3");
  ASSERT_EQ(history["lines"].size(), History::max_lines);
  EXPECT_EQ(history["lines"].front()["by"], "rack (1)");
  EXPECT_EQ(history["lines"].back()["by"], "'; DROP TABLE ledger; -- (2)");
  EXPECT_EQ(history["left_out"], 102 - History::max_lines);
}

}  // namespace
}  // namespace patina
