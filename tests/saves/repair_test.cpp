// Saves whose rows are well formed, and hold what no game could have written.

#include "server/sim/saving/capture.hpp"
#include "tests/saves/saved_game.hpp"

namespace patina {
namespace {

class Repair : public testing::Test {
 protected:
  // Saves what the commands make, and loads it with these values under entity 1's fields.
  Result<> load_with(const std::string& commands, const NamedValues& values) {
    game.simulation = must(Simulation::create(options));
    game.run(commands);
    SavedWorld saved = to_saved_world(game.simulation->capture(true).encode());

    const SaveSchema schema = must(decode_schema(saved.schema));
    SavedEntity row;
    must(decode(saved.entities.at(1), row));
    for (const auto& [key, known] : schema.keys) {
      if (values.contains(known.name)) row.state.set(key, values.at(known.name));
    }
    saved.entities[1] = encode(row);
    return Simulation::create(options, &saved).map([this](std::unique_ptr<Simulation> loaded) {
      game.simulation = std::move(loaded);
    });
  }

  const SimOptions options{.packs = {"test"}, .map = "empty", .manual_clock = true};
  SavedGame game;
};

TEST_F(Repair, NumbersAreBroughtWithinRangeWithAWarning) {
  must(load_with("spawn magnum 5 5 as gun",
                 {{"loaded", std::int64_t{-3}}, {"ground_ticks", std::int64_t{INT64_MIN}}}));
  EXPECT_THAT(game.simulation->warnings(), testing::ElementsAre(HasSubstr("repaired 2 values")));
  game.run("step 2\nexpect gun loaded 0\naudit");
}

TEST_F(Repair, AComponentGoesFromWhatCannotHaveIt) {
  must(load_with("spawn banana 5 5 as fruit", {{"loaded", std::int64_t{3}},
                                               {"selected", std::int64_t{1}},
                                               {"awake_until", std::int64_t{99}},
                                               {"won_by", std::string("nobody")},
                                               {"away", true}}));
  game.run("step 2\nexpect fruit away false\naudit");
  EXPECT_THAT(game.error("get fruit loaded"), HasSubstr("has no"));
}

TEST_F(Repair, AMindThatNamesNoNodeStartsAfresh) {
  Bundle step;
  step.set(Key{1}, std::int64_t{1'000'000});
  must(load_with("spawn guard 5 5 as npc",
                 {{"steps", std::vector{step}}, {"findings", std::vector{step}}}));
  EXPECT_TRUE(game.run("show npc")["branch"].empty());
  game.run("step 10\naudit");
}

}  // namespace
}  // namespace patina
