// A player in a scenario who works the inventory screen, and reads the frames that it draws.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "client/ui/inventory/inventory_screen.hpp"
#include "client/view/hud/panel.hpp"
#include "tests/support/scenario.hpp"

namespace patina {

class ScreenPlayer {
 public:
  ScreenPlayer(Scenario& game, Actor& actor, glm::ivec2 size = {800, 600})
      : game_(game), actor_(actor), size_(size) {}

  // The server does not run.
  const Frame& frame() {
    screen_.update(game_.now());
    frame_.start(size_);
    screen_.draw(RenderModels(actor_.client.catalog(), nullptr), game_.now(), frame_);
    return frame_;
  }
  // Long enough for the server's answer, on a fast line.
  void settle() {
    game_.run(300ms);
    frame();
  }
  [[nodiscard]] bool is_open() const { return screen_.is_open(); }

  // These three give whether the screen took the gesture.
  bool press(std::string name, Meaning meaning = {}) {
    return take({Gesture::Kind::press, std::move(name), meaning, mouse_});
  }
  bool release(std::string name, Meaning meaning = {}) {
    return take({Gesture::Kind::release, std::move(name), meaning, mouse_});
  }
  bool point(glm::vec2 at) { return take({.kind = Gesture::Kind::point, .at = mouse_ = at}); }

  bool type(std::string text) { return take({Gesture::Kind::text, std::move(text)}); }
  bool compose(std::string text) { return take({Gesture::Kind::compose, std::move(text)}); }

  void tap(const std::string& name, Meaning meaning = {}) {
    press(name, meaning);
    release(name, meaning);
    settle();
  }
  void click(glm::vec2 at) {
    point(at);
    tap("Mouse Left", Meaning::click);
  }
  void grab(glm::vec2 at) {
    point(at);
    press("Mouse Left", Meaning::click);
    point(at + 20.F);
  }
  // The server does not run.
  void let_go(glm::vec2 at) {
    point(at);
    release("Mouse Left", Meaning::click);
  }
  void drag(glm::vec2 from, glm::vec2 to) {
    grab(from);
    let_go(to);
    settle();
  }

  std::vector<Text> texts() {
    std::vector<Text> all = frame().windows.texts;
    all.insert(all.end(), frame_.front.texts.begin(), frame_.front.texts.end());
    all.insert(all.end(), frame_.hud.texts.begin(), frame_.hud.texts.end());
    return all;
  }
  std::vector<std::string> words() {
    std::vector<std::string> all;
    for (Text& text : texts()) all.push_back(std::move(text.words));
    return all;
  }
  // Of the first text with those words. Throws if there is none.
  glm::vec2 place_of(const std::string& wanted) {
    for (const Text& text : texts()) {
      if (text.words == wanted) return text.at;
    }
    throw std::runtime_error("the screen does not show " + wanted);
  }

  // As the screen lays them out before any scrolling.
  void with_windows(const std::function<void(const WindowSet&)>& look) const {
    const ViewContext context = context_of(actor_.client, game_.now()).value();
    const ItemView items(context.catalog, context.mirror);
    const LayoutContext layout{items, frame_.text_width, hud_scale(size_)};
    look(WindowSet(context, actor_.client.windows(), size_, layout));
  }
  // The middle of that slot, counted from 0. Throws if it is not on the screen.
  [[nodiscard]] glm::vec2 cell(EntityId holder, Slot slot) const {
    std::optional<glm::vec2> found;
    with_windows([&](const WindowSet& set) {
      for (const PlacedWindow& window : set.windows()) {
        for (const PlacedWidget& placed : window.widgets) {
          if (placed.compartment != nullptr && placed.widget->holder == holder &&
              placed.compartment->has(slot))
            found = placed.cells(slot).centre();
        }
      }
    });
    return found.value();
  }
  [[nodiscard]] glm::vec2 cell_of(EntityId item) const {
    const Held place = *held(actor_.view_of(item).location);
    return cell(place.holder, place.slot);
  }

 private:
  bool take(const Gesture& gesture) { return screen_.take(gesture, size_, game_.now()); }

  Scenario& game_;
  Actor& actor_;
  glm::ivec2 size_;
  Bindings keys_;
  InventoryScreen screen_{actor_.client, keys_, [](const std::string& input) { return input; }};
  Frame frame_;
  glm::vec2 mouse_{};
};

// Ada, in the example pack, with a backpack on that holds 24 scrap and then a hammer.
struct Scavenger {
  explicit Scavenger(Link link = {}) : game({.packs = {"scavenging"}, .link = link}) {
    game.set(scrap, "quantity", 24);
    game.run(500ms);
  }

  EntityId worn(std::string_view type) {
    const EntityId item = game.give(ada, type);
    game.run(300ms);
    ada.request("wear", {item});
    game.run(300ms);
    return item;
  }
  EntityId opened(std::string_view type) {
    const EntityId container = game.spawn(type, {21, 20});
    game.run(300ms);
    ada.request("open", {container});
    player.settle();
    return container;
  }

  Scenario game;
  Actor& ada = game.join("ada", {20, 20});
  ScreenPlayer player{game, ada};
  EntityId backpack = worn("backpack");
  EntityId scrap = game.give(backpack, "scrap");
  EntityId hammer = game.give(backpack, "hammer");
};

}  // namespace patina
