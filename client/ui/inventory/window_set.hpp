// All the windows that are on screen, side by side, and what is where in them.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "client/view/view_context.hpp"
#include "client/view/windows/layout.hpp"

namespace patina {

// Something in a window that the cursor can be on.
struct WindowTarget {
  const PlacedWindow* window = nullptr;
  const PlacedWidget* placed = nullptr;  // Null for the window itself.
  Rect rect{};
  std::optional<ItemPlacement> item{};  // A real one, in slots or on the ground.
};

// Whether the player can close it. The others are part of the HUD.
inline bool can_be_closed(const Widget& root) {
  return root.placement == Widget::Placement::window;
}
// Whether a click on it does anything.
inline bool takes_clicks(const Widget& widget) {
  return !widget.key.empty() || widget.kind == Widget::Kind::button;
}

// Valid until the client's next update.
class WindowSet {
 public:
  // Kept free for a refusal, and for a line of help.
  static constexpr float footer_height = 64;

  // Unless it is `wanted`, the inventory shows only beside a window that deals in items. With it
  // come the panels that take clicks.
  WindowSet(const ViewContext& context, const std::map<std::string, Widget>& from_server,
            glm::ivec2 screen, const LayoutContext& layout, bool wanted = true);
  // Of the HUD.
  WindowSet(std::deque<PlacedWindow> panels, glm::ivec2 screen, const LayoutContext& layout)
      : layout_(layout), screen_(screen), windows_(std::move(panels)) {}
  WindowSet(const WindowSet&) = delete;
  WindowSet& operator=(const WindowSet&) = delete;
  ~WindowSet() = default;

  // In front of the others, which then take no clicks.
  void add_popup(const Widget& root, glm::vec2 at);

  [[nodiscard]] const std::deque<PlacedWindow>& windows() const { return windows_; }
  [[nodiscard]] bool has_inventory() const { return !own_.empty(); }
  [[nodiscard]] bool is_from_server(const PlacedWindow& window) const;
  // The verb of the first box that takes dropped items. Empty if there is none.
  [[nodiscard]] std::string drop_verb() const;

  // None outside every window.
  [[nodiscard]] std::optional<WindowTarget> at(glm::vec2 pixel) const;
  // The innermost box there that takes dropped items. Null if there is none.
  [[nodiscard]] const Widget* drop_box_at(glm::vec2 pixel) const;
  // The innermost box there that can scroll. Null if there is none.
  [[nodiscard]] const PlacedWidget* scroll_box_at(glm::vec2 pixel) const;
  // None if it is not on the screen.
  [[nodiscard]] std::optional<WindowTarget> find(const std::string& window,
                                                 const std::string& key) const;
  // Where the keys' cursor starts: in the popup, in what was opened, or else in the inventory.
  [[nodiscard]] std::optional<WindowTarget> first() const;
  // The nearest in that direction, even if it is scrolled out of sight. With no direction, the
  // nearest of all. While an item is carried, those are where it could be put down.
  [[nodiscard]] std::optional<WindowTarget> next(glm::vec2 from, glm::vec2 direction,
                                                 bool carrying) const;

 private:
  struct Column {
    std::vector<std::pair<std::string, const Widget*>> windows{};
    float width = 0;
    float least_width = 0;
    bool keeps_right = false;
  };

  void arrange(const std::vector<Column>& columns);
  void centre(const std::map<std::string, Widget>& from_server);
  void add_targets(const PlacedWindow& window, const PlacedWidget& placed, bool carrying,
                   std::vector<WindowTarget>& targets) const;

  const LayoutContext& layout_;
  glm::vec2 screen_;
  std::deque<Widget> own_;  // The roots that the client has built.
  std::deque<PlacedWindow> windows_;
  bool has_popup_ = false;
  bool has_other_side_ = false;
};

}  // namespace patina
