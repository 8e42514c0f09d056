// Components, change ticks, events, timers and schedules, without the game.

#include <gmock/gmock.h>

#include "server/ecs/schedule.hpp"

namespace patina {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Charge {
  int level = 0;
  double secret = 0;

  static Fields fields() {
    return {field<&Charge::level>(1, "level"),
            field<&Charge::secret>(2, "secret", Audience::server)};
  }
};

struct Heat {
  int degrees = 0;

  static Fields fields() { return {field<&Heat::degrees>(3, "degrees", Audience::owner)}; }
};

struct Sparked {
  int number = 0;
};

struct Bench {
  explicit Bench(int threads = 1) : schedule(threads) {
    world.declare<Charge>();
    world.declare<Heat>();
    world.starts_with(world.add_type("test:cell"), Charge{5});
  }

  EntityId spawn() { return world.spawn({}).value(); }
  void tick() {
    ASSERT_TRUE(schedule.prepare());
    schedule.run(world);
    world.ring_timers();
    world.end_tick();
  }

  World world{{}, 1};
  Schedule schedule;
};

std::vector<Key> keys_of(const Bundle& bundle) {
  std::vector<Key> keys;
  keys.reserve(bundle.entries().size());
  for (const auto& entry : bundle.entries()) keys.push_back(entry.key);
  return keys;
}

TEST(Stores, KeepStampsBeyond32BitsAndIndexesFarApart) {
  StoreOf<Heat> store;
  constexpr Stamp late = (Stamp{1} << 47U) + 5;
  constexpr EntityId far{Entities::max_count};
  store.write_or_add(far, late).degrees = 7;
  store.write_or_add(EntityId{1}, late + 1).degrees = 8;
  store.write(far, late + (Stamp{1} << 32U));
  EXPECT_EQ(store.added_at(far), late);
  EXPECT_EQ(store.changed_at(far), late + (Stamp{1} << 32U));
  EXPECT_FALSE(store.has(EntityId{500'000}));
  store.remove(far);
  EXPECT_FALSE(store.has(far));
  EXPECT_EQ(store.find(EntityId{1})->degrees, 8);
}

TEST(World, ABundleHasWhatItsAudienceMaySee) {
  Bench bench;
  const EntityId cell = bench.spawn();
  bench.world.write<Charge>(cell).secret = 0.5;
  bench.world.write<Heat>(cell).degrees = 20;
  EXPECT_THAT(keys_of(bench.world.bundle(cell, Audience::everyone)), ElementsAre(Key{1}));
  EXPECT_THAT(keys_of(bench.world.bundle(cell, Audience::owner)), ElementsAre(Key{1}, Key{3}));
  EXPECT_EQ(bench.world.bundle(cell, Audience::server).number(Key{2}), 0.5);
}

TEST(World, WritingOrRemovingMarksAChangeAndReadingDoesNot) {
  Bench bench;
  World& world = bench.world;
  const std::vector cells{bench.spawn(), bench.spawn(), bench.spawn()};
  bench.tick();
  EXPECT_EQ(world.get<Charge>(cells[0]).level, 5);
  world.write<Charge>(cells[1]).level = 6;
  world.despawn(cells[2]);
  bench.tick();
  const auto changed = world.changed_last_tick<Charge>();
  EXPECT_THAT(std::vector(changed.begin(), changed.end()), ElementsAre(cells[1], cells[2]));
  bench.tick();
  EXPECT_TRUE(world.changed_last_tick<Charge>().empty());
}

TEST(World, AStaleIdFindsNothingOfTheEntityThatReusesItsIndex) {
  Bench bench;
  const EntityId old = bench.spawn();
  bench.world.despawn(old);
  const EntityId fresh = bench.spawn();
  ASSERT_EQ(index_of(fresh), index_of(old));
  EXPECT_NE(fresh, old);
  EXPECT_FALSE(bench.world.has<Charge>(old));
  bench.world.despawn(old);
  EXPECT_TRUE(bench.world.alive(fresh));
}

TEST(World, TheHashFollowsTheStateAndNotTheWayThere) {
  Bench bench;
  const EntityId cell = bench.spawn();
  const auto before = bench.world.hash();
  bench.world.write<Charge>(cell).secret = 1;
  EXPECT_NE(bench.world.hash(), before);
  bench.world.write<Charge>(cell).secret = 0;
  bench.world.despawn(bench.spawn());
  EXPECT_EQ(bench.world.hash(), before);
}

TEST(Timers, RingOnceInTheirTickByRisingIdAndNeverForTheDead) {
  Bench bench;
  auto& rung = bench.world.add_resource<std::vector<EntityId>>();
  const std::vector cells{bench.spawn(), bench.spawn(), bench.spawn()};
  for (const std::size_t index : {2U, 1U, 0U}) {
    bench.world.at(Tick{2}, {cells[index], [](World& world, EntityId id) {
                               world.write_resource<std::vector<EntityId>>().push_back(id);
                             }});
  }
  bench.world.despawn(cells[1]);
  bench.tick();
  EXPECT_THAT(rung, IsEmpty());
  bench.tick();
  bench.tick();
  EXPECT_THAT(rung, ElementsAre(cells[0], cells[2]));
}

TEST(Schedule, ASystemSeesWhatChangedSinceItLastRan) {
  Bench bench;
  const EntityId cell = bench.spawn();
  std::vector<std::pair<bool, bool>> seen;
  bench.schedule.add(
      {.name = "watch", .access = Access().reads<Charge>(), .run = [&](Scope& scope) {
         seen.emplace_back(scope.added<Charge>(cell), scope.changed<Charge>(cell));
       }});
  bench.schedule.add(
      {.name = "spark", .access = Access().writes<Charge>(), .run = [&](Scope& scope) {
         if (scope.now() == Tick{2}) ++scope.write<Charge>(cell).level;
       }});
  for (int tick = 0; tick < 4; ++tick) bench.tick();
  EXPECT_THAT(seen, ElementsAre(std::pair(true, true), std::pair(false, false),
                                std::pair(false, true), std::pair(false, false)));
}

TEST(Schedule, SystemsShareABatchUnlessTheyConflictOrAreOrdered) {
  const std::vector<System> systems{
      {.name = "reader", .sets = {"early"}, .access = Access().reads<Charge>()},
      {.name = "other reader", .access = Access().reads<Charge>().writes<Heat>()},
      {.name = "writer", .sets = {"early"}, .access = Access().writes<Charge>()},
      {.name = "late", .after = {"early"}},
      {.name = "alone", .run_alone = [](World&) {}}};
  std::vector<const System*> listed;
  listed.reserve(systems.size());
  for (const System& system : systems) listed.push_back(&system);
  const Batches batches = order_systems(listed, std::vector<SystemSet>{{"early"}}).value();
  EXPECT_EQ(batches, (Batches{{0, 1}, {2}, {3}, {4}}));
}

TEST(Schedule, ACycleOrAnUnknownNameIsNamed) {
  Schedule schedule(1);
  schedule.add({.name = "hen", .after = {"egg"}});
  EXPECT_THAT(schedule.prepare().error(), HasSubstr("no system or set named 'egg'"));
  schedule.add({.name = "egg", .after = {"hen"}});
  EXPECT_THAT(schedule.prepare().error(),
              AllOf(HasSubstr("cycle"), HasSubstr("hen"), HasSubstr("egg")));
}

std::vector<int> sparks_on(int threads) {
  Bench bench(threads);
  std::vector<int> sparks;
  bench.world.observe<Sparked>(
      [&](World&, const Sparked& spark) { sparks.push_back(spark.number); });
  for (int system = 0; system < 8; ++system) {
    bench.schedule.add({.name = std::to_string(system), .run = [](Scope& scope) {
                          scope.raise(Sparked{static_cast<int>(scope.random().below(1'000'000))});
                        }});
  }
  for (int tick = 0; tick < 50; ++tick) bench.tick();
  return sparks;
}

TEST(Schedule, EventsAndRandomNumbersAreTheSameOnAnyNumberOfThreads) {
  const std::vector<int> sparks = sparks_on(1);
  ASSERT_EQ(sparks.size(), 400);
  EXPECT_NE(sparks[0], sparks[1]);
  EXPECT_NE(sparks[0], sparks[8]);
  EXPECT_EQ(sparks_on(4), sparks);
}

TEST(World, AnObserverOfAComponentHearsOnlyOfThoseThatHaveItByItsTurn) {
  Bench bench;
  EntityId warmed{};
  std::vector<EntityId> heard;
  bench.world.observe<Spawned>([&](World& world, const Spawned& event) {
    if (event.id == warmed) world.write<Heat>(warmed);
  });
  bench.world.observe<Spawned, Heat>(
      [&](World&, const Spawned& event) { heard.push_back(event.id); });

  bench.spawn();
  warmed = bench.spawn();
  const EntityId gone = bench.spawn();
  bench.world.write<Heat>(gone);
  bench.world.despawn(gone);
  const EntityId successor = bench.spawn();
  ASSERT_EQ(index_of(successor), index_of(gone));
  bench.world.write<Heat>(successor);
  bench.world.settle();
  EXPECT_THAT(heard, ElementsAre(warmed, successor));
}

TEST(ScheduleDeathTest, TouchingWhatWasNotDeclaredIsABug) {
  Bench bench;
  const EntityId cell = bench.spawn();
  bench.schedule.add({.name = "sneak",
                      .access = Access().reads<Charge>(),
                      .run = [&](Scope& scope) { scope.write<Charge>(cell); }});
  EXPECT_DEATH(bench.tick(), "access_");
}

}  // namespace
}  // namespace patina
