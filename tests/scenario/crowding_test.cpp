// The indexes that make piles and full grids cheap give what a plain search gives.

#include <set>

#include <gmock/gmock.h>

#include "common/items/occupancy.hpp"
#include "server/game/health/health.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/grid.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Crowding, TheGridFindsTheSameWhileCellsFillAndEmpty) {
  Entities entities;
  Grid grid({20, 20, 1}, &entities);
  std::vector<Grid::Entry> all;
  Random random(1);
  const auto anywhere = [&] { return Vec2{random.between(2, 12), random.between(2, 12)}; };
  std::set<bool> crowded;
  for (int round = 0; round < 6000; ++round) {
    if (all.empty() || random.chance(round / 1000 % 2 == 0 ? 0.7 : 0.3)) {
      all.push_back({entities.create(static_cast<TypeId>(random.below(3))), spot_of(anywhere())});
      grid.add(all.back().id, all.back().spot);
    } else {
      std::swap(all[random.below(all.size())], all.back());
      grid.remove(all.back().id, all.back().spot);
      entities.destroy(all.back().id);
      all.pop_back();
    }
    if (!all.empty()) {
      Grid::Entry& moved = all[random.below(all.size())];
      const Spot from = std::exchange(moved.spot, spot_of(anywhere()));
      grid.move(moved.id, from, moved.spot);
    }
    crowded.insert(grid.is_crowded({4, 4}));

    const Vec2 centre = anywhere();
    const int reach = round % 7;
    const auto wanted = [](TypeId type) { return type != TypeId{1}; };
    std::multiset<EntityId> found;
    std::multiset<EntityId> expected;
    grid.each_near(centre, reach, wanted, [&](EntityId id) { found.insert(id); });
    for (const auto& [id, spot] : all) {
      const Spot middle = spot_of(centre);
      if (wanted(entities.type(id)) &&
          std::max(std::abs(spot.x - middle.x), std::abs(spot.y - middle.y)) <= reach) {
        expected.insert(id);
      }
    }
    ASSERT_EQ(found, expected) << "round " << round;
  }
  EXPECT_EQ(crowded.size(), 2);
}

TEST(Crowding, AContainersGridGivesTheLowestSlotThatFits) {
  Random random(1);
  for (const int columns : {1, 7, 64}) {
    constexpr int rows = 20;
    Occupancy cells({.slots = columns * rows, .columns = columns});
    std::set<std::pair<int, int>> used;
    const auto cells_of = [&](int slot, Footprint size) {
      std::vector<std::pair<int, int>> list;
      list.reserve(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
      for (int cell = 0; cell < size.width * size.height; ++cell)
        list.emplace_back(slot % columns + cell % size.width, slot / columns + cell / size.width);
      return list;
    };
    const auto is_free = [&](std::pair<int, int> cell) {
      return cell.first < columns && cell.second < rows && !used.contains(cell);
    };
    for (int round = 0; round < 200; ++round) {
      const Footprint size{round == 0 ? 64 : 1 + static_cast<int>(random.below(8)),
                           1 + static_cast<int>(random.below(4))};
      std::optional<Slot> lowest;
      for (int slot = columns * rows - 1; slot >= 0; --slot) {
        const bool fits_there = std::ranges::all_of(cells_of(slot, size), is_free);
        ASSERT_EQ(cells.is_free(static_cast<Slot>(slot), size), fits_there);
        if (fits_there) lowest = static_cast<Slot>(slot);
      }
      ASSERT_EQ(cells.first_free(size), lowest);
      if (!lowest) continue;
      cells.cover(*lowest, size);
      if (round % 5 == 4) {
        cells.uncover(*lowest, size);
        continue;
      }
      for (const auto& cell : cells_of(*lowest, size)) used.insert(cell);
    }
  }
}

TEST(Crowding, TheAuditNoticesWrongCells) {
  Scenario game({.content = "[object.depot]\ninventory = { grid = [16, 16] }"});
  const auto depot = game.spawn("depot", {10, 10});
  game.give(depot, "magnum");
  const auto second = game.give(depot, "magnum");
  game.world().write<Inventory>(depot).covered[12] = 1;
  EXPECT_THAT(game.error("audit"), HasSubstr("cells in use"));
  game.world().write<Place>(second).location = Stored{{depot, 1}};
  EXPECT_THAT(game.error("audit"), HasSubstr("slots wrong"));
  game.world().write<Inventory>(depot).slots.back() = 1;
  EXPECT_THAT(game.error("audit"), HasSubstr("does not fit"));
}

TEST(Crowding, APileGoesToTheNearerAndThenByIds) {
  Scenario game;
  auto& ada = game.join("ada", {9.7, 10.5});
  auto& bob = game.join("bob", {10.2, 10.5});
  auto& cy = game.join("cy", {10.2, 10.5});
  std::vector<EntityId> pile;
  pile.reserve(120);
  for (int item = 0; item < 120; ++item)
    pile.push_back(game.spawn(item % 2 == 0 ? "magnum" : "rifle", {10.5, 10.5}));
  const auto nearest = game.spawn("magnum", {10.1, 10.5});
  game.step(2);
  EXPECT_THAT(bob.items_of(bob), ElementsAre(nearest, pile[0], pile[1]));
  EXPECT_THAT(cy.items_of(cy), ElementsAre(pile[2], pile[3], pile[4]));
  EXPECT_THAT(ada.items_of(ada), ElementsAre(pile[5], pile[6], pile[7]));
}

TEST(Crowding, APileIsNotTakenThroughADoorOrAFloor) {
  Scenario game;
  game.spawn("door", {10.5, 10.5});
  auto& ada = game.join("ada", {10.5, 10});
  for (int item = 0; item < 60; ++item) {
    game.spawn("magnum", {10.5, 10.95});
    game.spawn("magnum", {10.5, 10}, 1);
  }
  game.step(2);
  EXPECT_EQ(game.number(ada, "carried"), 0);
}

TEST(Crowding, ALaterBlastOfTheSameTickMeetsWhoeverAnEarlierOneBrought) {
  Scenario game({.feature = [](patina::Setup& setup) {
    setup.world.observe<Died>([](World& world, const Died& death) {
      if (world.type_of(death.id).name != "base:goblin") return;
      const TypeId orc = std::ranges::find(world.types(), "base:orc", &Type::name)->id;
      spawn_at(world, orc, whereabouts(world, death.id));
    });
  }});
  for (const char* name : {"ada", "bob"}) {
    game.value(fmt::format("player {} 10 10", name));
    game.value(fmt::format("give {} grenade", name));
    game.value(fmt::format("input {} use", name));
  }
  game.step(89);
  game.spawn("goblin", {11, 10});
  game.step(3);
  EXPECT_EQ(game.count("goblin") + game.count("orc") + game.count("grenade"), 0);
}

}  // namespace
}  // namespace patina
