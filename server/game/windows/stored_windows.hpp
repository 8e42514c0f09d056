// Windows whose widgets are given, and kept until they are replaced: those of mods, and the
// engine's own menus. Each may also be a panel of the HUD, or stand over an entity.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/widget.hpp"
#include "server/game/setup.hpp"

namespace patina {

// As the viewer of a panel.
inline constexpr EntityId everyone = the_world;

struct StoredWindow {
  static constexpr std::size_t max_for_a_player = 32;
  static constexpr std::size_t max_for_everyone = 16;
  // Of those for everyone that stand over entities, a player is sent the nearest in view.
  static constexpr std::size_t max_over_entities = 4096;
  static constexpr std::size_t max_over_in_view = 32;
  static constexpr double over_metres = 20;
  static constexpr std::size_t max_text_bytes = 65'536;  // In one.
  static constexpr std::size_t max_widgets_in_all = 250'000;

  // An item widget gives its entity as `holder`, or else has its type.
  Widget root{};
  EntityId near{};  // If given, the window closes once this is gone or out of reach.
};

struct Click {
  EntityId player{};
  const std::string& window;
  const Widget& root;
  const Widget& widget;  // With its new value.
  EntityId near{};
};

struct WindowListener {
  // The error is shown to the player.
  std::function<Result<>(World&, const Click&)> clicked{};
  // After the player has closed it, died, left or walked off.
  std::function<void(World&, EntityId player, const std::string& window)> dismissed{};
};

// For the window of that name, or, if it ends with a colon, for all whose names start so.
void listen_to_windows(World& world, std::string owner, WindowListener listener);

// Whether the viewer is there, and near enough.
Result<> check_viewer(const World& world, EntityId viewer, const StoredWindow& window);
// Replaces any of that name. What the player has entered in a widget stays, until the widget is
// given another value. A window that is shown again and again stays closed once it is dismissed,
// until that stops for a second.
Result<> store_window(World& world, EntityId viewer, const std::string& name, StoredWindow window);
// Ends that pause, as the player has asked for something.
void allow_reopening(World& world, EntityId player);
void remove_window(World& world, EntityId viewer, const std::string& name);
bool is_stored(const World& world, EntityId viewer, const std::string& name);

// For a window of any kind: whether the widget, which is null if it is gone, takes that click.
// Gives the value in its usual form, if there is one.
Result<std::optional<std::string>> check_click(const Widget* widget, const std::string* value);

// For the verbs. The name may leave out the owner, if the player has no other of that name.
std::optional<std::string> find_stored(const World& world, EntityId player,
                                       const std::string& name);
Result<> click_stored(World& world, EntityId player, const std::string& name,
                      const std::string& key, const std::string* value);
void dismiss_stored(World& world, EntityId player, const std::string& name);

// A root that has not changed is the same object as before.
using ShownWindows = std::vector<std::pair<std::string, std::shared_ptr<const Widget>>>;
void list_stored(const World& world, EntityId player, ShownWindows& windows);
bool is_any_stored(const World& world);

void add_stored_windows(Setup& setup);

}  // namespace patina
