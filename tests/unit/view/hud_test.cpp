// What the HUD makes of a real server's catalog and state.

#include <gmock/gmock.h>

#include "client/view/game_view.hpp"
#include "client/view/hud/slots.hpp"
#include "client/view/hud/stat_sums.hpp"
#include "client/view/hud/tooltip.hpp"
#include "client/view/palette.hpp"
#include "server/game/setup.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

constexpr glm::ivec2 hud_window{1280, 720};

std::vector<std::string> words_of(const Overlay& overlay) {
  std::vector<std::string> words(overlay.texts.size());
  std::ranges::transform(overlay.texts, words.begin(), &Text::words);
  return words;
}

struct Wick {
  int length = 7;

  static Fields fields() { return {field<&Wick::length>(256, "wick").shown_as("Wick left")}; }
};

// The client is told of all this by the catalog alone.
void add_candles(patina::Setup& setup) {
  setup.world.declare<Wick>();
  setup.each_part("wick",
                  [&](Type& type, const Reader&) { setup.world.starts_with(type, Wick{}); });
}

class Hud : public testing::Test {
 protected:
  const Frame& draw(const ViewOptions& view_options = {}) {
    frame_.start(hud_window);
    view_.draw(context(), {}, view_options, frame_);
    return frame_;
  }
  ViewContext context() { return context_of(ada.client, game.now()).value(); }

  std::optional<Patch> ring() {
    const auto& pads = draw().pads;
    const auto found = std::ranges::find(pads, palette::ring, &Patch::color);
    return found != pads.end() ? std::optional(*found) : std::nullopt;
  }
  std::string cooldown_of(EntityId item) {
    game.step(3);
    const TypeLook& look = ada.look_of(item);
    const auto [value, sum, number] =
        explain(*std::ranges::find(look.stats, "cooldown", &Stat::name), look, ada.client.catalog(),
                ada.view_of(item).state);
    EXPECT_NEAR(std::stod(value), game.number(item, "cooldown"), 1e-9);
    return value + " = " + sum;
  }

  Scenario game{{.content = R"(
    [item.cannon]
    extends = "base:magnum"
    rustable = { cooldown_multiplier = 3.0 }

    [item.candle]
    wick = {})",
                 .feature = add_candles}};
  Actor& ada = game.join("ada", {10, 10});

 private:
  GameView view_{ada.client.catalog()};
  Frame frame_;
};

TEST_F(Hud, AFieldWithALabelHasALineInTheTooltip) {
  game.give(ada, "candle");
  game.step(2);
  EXPECT_THAT(words_of(draw().front), IsSupersetOf({"Wick left", "7"}));
}

TEST_F(Hud, ARefusalIsShownForAFewSeconds) {
  ada.request("transfer", {EntityId(ada)});
  game.step(2);
  EXPECT_THAT(words_of(draw().hud), Contains("You have no container open"));
  game.run(4s);
  EXPECT_THAT(words_of(draw().hud), Not(Contains("You have no container open")));
}

TEST_F(Hud, ATooltipExplainsAStatAsTheServerWorksItOut) {
  const EntityId magnum = game.give(ada, "magnum");
  EXPECT_EQ(cooldown_of(magnum), "0.5 s = ");
  game.condition(magnum, "rusty");
  EXPECT_EQ(cooldown_of(magnum), "1 s = 0.5 s × 2, rusty");
  game.condition(magnum, "rare");
  game.condition(magnum, "tuned");
  EXPECT_EQ(cooldown_of(magnum), "0.64 s = (0.5 s − 0.1 s) × 2 × 0.8, tuned, rusty, rare");
  const EntityId cannon = game.give(ada, "cannon");
  game.condition(cannon, "rusty");
  EXPECT_EQ(cooldown_of(cannon), "1.5 s = 0.5 s × 3, rusty");
}

TEST_F(Hud, ATooltipComesWithANewItemOverASlotAndWhereTheCursorRests) {
  game.give(ada, "magnum");
  game.spawn("banana", {14, 10});
  game.step(3);
  EXPECT_THAT(words_of(draw().front), IsSupersetOf({"Magnum", "Loaded", "Cooldown", "0.5 s"}));
  game.run(4s);
  EXPECT_THAT(draw().front.texts, IsEmpty());
  EXPECT_THAT(words_of(draw({.cursor = slot_card(0, 3, hud_window).centre()}).front),
              Contains("Magnum"));

  const ViewOptions on_banana{.cursor = camera_above(context(), hud_window).pixel_of({14, 10, 0})};
  EXPECT_THAT(draw(on_banana).front.texts, IsEmpty());
  game.run(400ms);
  EXPECT_THAT(words_of(draw(on_banana).front), Contains("Banana"));
}

TEST_F(Hud, ANewItemsTooltipStaysAboveOnesOwnHands) {
  game.give(ada, "magnum");
  game.step(3);
  const std::vector<Patch> panel = draw({.first_person = true}).front.patches;
  ASSERT_THAT(panel, Not(IsEmpty()));
  for (const Patch& patch : panel) EXPECT_LT(patch.rect.high.y, 0.6 * hud_window.y);
}

TEST_F(Hud, TheRingFillsTowardRustKeepsItsShareThroughCarryingAndEndsDashedWithAWord) {
  const EntityId magnum = game.spawn("magnum", {15, 10});
  game.run(2s);
  EXPECT_NEAR(ring().value().sweep, 0.4, 0.02);
  game.teleport(ada, {15, 10});
  game.run(10s);
  EXPECT_FALSE(ring());
  ada.drop();
  game.run(1s);
  EXPECT_NEAR(ring().value().sweep, 0.6, 0.02);
  EXPECT_EQ(ring().value().dashes, 0);

  game.teleport(ada, {10, 10});
  game.run(3s);
  ASSERT_TRUE(game.rusty(magnum));
  EXPECT_GT(ring().value().dashes, 0);
  EXPECT_THAT(words_of(draw().labels), Contains("⚠ rusty"));
}

TEST_F(Hud, ThroughTheEyesOneSeesOwnHandsAndNoNameBehindAWallOrBehindOneself) {
  game.teleport(ada, {45, 50});
  game.give(ada, "rifle");
  for (const char* player : {"ahead 48 50", "walled 54 50", "behind 44 50"})
    game.value(std::string("player ") + player);
  game.run(1s);
  EXPECT_THAT(words_of(draw().labels), IsSupersetOf({"ada", "ahead", "walled", "behind"}));
  EXPECT_THAT(draw().own_hands.of(Shape::box), IsEmpty());

  const Frame& frame = draw({.first_person = true});
  EXPECT_THAT(words_of(frame.labels), testing::ElementsAre("ahead"));
  ASSERT_THAT(frame.own_hands.of(Shape::box), Not(IsEmpty()));
  for (const Instance& part : frame.own_hands.of(Shape::box)) {
    const glm::vec2 place = part.transform[3];
    EXPECT_LT(glm::distance(place, {45, 50}), 0.35) << "so no wall can cut into it";
  }
}

TEST_F(Hud, ThePromptNamesTheBoundKeyInBothViews) {
  ada.client.ask_for_prompts();
  game.spawn("door", {11, 10});
  game.step(4);
  for (const bool first_person : {false, true}) {
    EXPECT_THAT(words_of(draw({.first_person = first_person, .interact_key = "F"}).hud),
                Contains("F  Open door"));
  }
  EXPECT_THAT(words_of(draw({.interact_key = ""}).hud), Not(Contains(HasSubstr("door"))));
}

TEST_F(Hud, ProtectionIsSaidOnTheScreenAndShownOnTheBody) {
  game.step(3);
  const std::size_t spheres = draw().solids.of(Shape::sphere).size();
  game.set(ada, "protected_seconds", 1);
  game.step(3);
  EXPECT_GT(draw().solids.of(Shape::sphere).size(), spheres);
  EXPECT_THAT(words_of(draw({.first_person = true}).hud), Contains("Protected until you attack"));
  game.run(1s);
  EXPECT_THAT(words_of(draw().hud), Not(Contains(HasSubstr("Protected"))));
}

TEST_F(Hud, PlayersWearTheirOwnColoursInBothViews) {
  game.value("player bob 13 10");
  game.step(3);
  const auto has = [](const Solids& solids, Color color) {
    return std::ranges::count(solids.of(Shape::cylinder), color, &Instance::color) > 0;
  };
  constexpr Color first{0x2f, 0x7f, 0xe8};
  constexpr Color second{0xf2, 0xdc, 0x1f};
  EXPECT_TRUE(has(draw().solids, first));
  EXPECT_TRUE(has(draw().solids, second));
  EXPECT_TRUE(has(draw({.first_person = true}).own_hands, first));
  EXPECT_TRUE(has(draw({.first_person = true}).solids, second));
}

TEST_F(Hud, TheDebugOverlayShowsTheLinkAndTheBundleUnderTheCursor) {
  const EntityId magnum = game.spawn("magnum", {14, 10});
  game.step(3);
  DebugOverlay debug_overlay;
  debug_overlay.note({100, 100}, 1000, {}, 1s);
  debug_overlay.note({190, 200, 2, 0.25, 80ms}, 7000, {1500us, 12}, 3s);
  const ViewOptions view_options{
      .cursor = camera_above(context(), hud_window).pixel_of({14, 10, 0}),
      .debug_overlay = &debug_overlay};
  const auto words = words_of(draw(view_options).front);
  EXPECT_THAT(words, IsSupersetOf({"80 ms", "10%", "3.00 kB/s", "2, last 0.25 m",
                                   "1.50 ms, 12 draws", "base:magnum", "6"}));
  EXPECT_THAT(words, Contains(fmt::format("#{}", raw(magnum))));
  EXPECT_THAT(words, Contains(HasSubstr("loaded")));
}

}  // namespace
}  // namespace patina
