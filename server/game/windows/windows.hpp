// Windows that features show to players. Only which are open is state: their widgets are built from
// the world whenever they are needed, so a reload, a reconnect or a replay finds them right.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "proto/widget.hpp"
#include "server/game/setup.hpp"
#include "server/game/windows/stored_windows.hpp"

namespace patina {

struct WindowKind {
  std::string name{};
  // The root is a box whose text is the title. A click runs the `request` of the widget that it
  // names, if this has one with that key now, and it is enabled. A value that the player
  // has entered is its last argument.
  std::function<Widget(const World&, EntityId viewer)> build{};
  // After the player has closed it, died or left.
  std::function<void(World&, EntityId viewer)> on_dismissed{};
};

void add_window(Setup& setup, WindowKind kind);

// These do nothing if it is already so.
void show_window(World& world, EntityId viewer, const std::string& name);
void hide_window(World& world, EntityId viewer, const std::string& name);

bool is_any_window_open(const World& world);
// False only if `windows_of` would give none.
bool may_have_windows(const World& world, EntityId viewer);
// By name, with the stored ones.
ShownWindows windows_of(const World& world, EntityId viewer);

// A picture of an item, with its tooltip.
Widget item_widget(const World& world, EntityId item);
Widget item_widget(const World& world, TypeId type, int quantity);

void add_windows(Setup& setup);

}  // namespace patina
