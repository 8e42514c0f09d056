// The inventory and the server's windows: whether they are open, and what gestures do in them. One
// cursor serves the mouse, the arrow keys and a controller.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "client/core/client.hpp"
#include "client/ui/bindings.hpp"
#include "client/ui/gesture.hpp"
#include "client/ui/inventory/item_menu.hpp"
#include "client/ui/inventory/value_editor.hpp"
#include "client/ui/inventory/window_set.hpp"
#include "client/view/models/render_model.hpp"

namespace patina {

class InventoryScreen {
 public:
  // Both outlive this, which serves one connection.
  InventoryScreen(Client& client, const Bindings& keys, KeyCaps caps)
      : client_(client), keys_(keys), caps_(std::move(caps)), editor_(client) {}

  // After each of the client's updates. It takes the client's replies.
  void update(Time now);
  // Gives whether the gesture was for this screen.
  bool take(const Gesture& gesture, glm::ivec2 screen, Time now);
  // The right stick moves the cursor freely.
  void lean(Vec2 stick, glm::ivec2 screen, Time elapsed);

  [[nodiscard]] bool is_open() const { return is_wanted_ || (has_server_state() && !closed_at_); }
  [[nodiscard]] bool typing() const { return editor_.typing(); }

  // While it is not open, this draws the server's panels, after the rest of the HUD.
  void draw(const RenderModels& models, Time now, Frame& frame);
  // What the last `draw` left free below the first window. None if it drew nothing.
  [[nodiscard]] std::optional<Rect> free_corner() const { return free_corner_; }

 private:
  enum class Device : std::uint8_t { mouse, keys, pad };
  enum class Command : std::uint8_t { none, choose, quick_move, menu, rotate, halve, back };

  struct Carried {
    EntityId item{};
    int count = 0;
    bool rotated = false;
    std::optional<glm::vec2> pressed_at{};  // Until the mouse has left that spot.
  };
  struct Menu {
    EntityId item{};
    glm::vec2 at{};
  };
  struct ScrollDrag {
    std::string window{};
    int axis = 0;
    std::string box{};  // Its `scroll_name`, if it is not the whole window that scrolls.
  };
  // The widget that the keys' cursor is on, wherever an update moves it.
  struct Focus {
    ValueEditor::Place place{};
    int part = 0;
  };
  // What a release would do, and the pixels that show it.
  struct Drop {
    std::optional<PlannedRequest> plan{};
    std::optional<Rect> rect{};
  };
  struct Scene;

  [[nodiscard]] bool has_server_state() const;
  [[nodiscard]] Command command_of(const Gesture& gesture) const;
  bool press(const Gesture& gesture, const Scene& scene, Time now);
  void run(Command command, const Scene& scene, Time now);
  void choose(const Scene& scene, Time now);
  bool use_frame(const PlacedWindow& window, const Scene& scene, Time now);
  void put_down(const Scene& scene);
  [[nodiscard]] Drop plan_drop_here(const Scene& scene) const;
  bool press_on_panel(const Gesture& gesture, const Scene& scene, Time now);
  void find_cursor(const Scene& scene);
  void note_focus(const std::optional<WindowTarget>& target, glm::vec2 pixel);
  bool scroll_here(float steps, const Scene& scene);
  void step(glm::vec2 direction, const Scene& scene);
  void turn_wheel(int steps, const Scene& scene);
  void follow_scroll_drag(const Scene& scene);
  void send(PlannedRequest plan);
  void close(Time now);

  void draw_cursor_item(const Scene& scene, const RenderModels& models, Frame& frame) const;
  void draw_footer(bool has_inventory, Frame& frame) const;

  Client& client_;
  const Bindings& keys_;
  KeyCaps caps_;
  ValueEditor editor_;
  std::optional<Focus> focus_;
  std::vector<Rect> hud_;  // What panels kept clear of in the last frame.
  bool shows_panels_ = false;
  TextWidth text_width_ = estimate_width;
  ItemPrediction prediction_;
  bool is_wanted_ = false;
  std::optional<Time> closed_at_;          // Until the server has closed what was open.
  std::optional<Time> asked_to_trade_at_;  // While the footer says so.
  std::set<std::string> closing_;
  Device device_ = Device::mouse;
  glm::vec2 cursor_{};
  bool is_cursor_lost_ = true;      // Each frame puts it on something, unless the mouse has it.
  std::size_t server_windows_ = 0;  // How many there were at the last update.
  bool holds_control_ = false;
  std::optional<Carried> carried_;
  std::optional<Menu> menu_;
  std::optional<ScrollDrag> scroll_drag_;
  ScrollOffsets scrolls_;
  std::optional<Rect> free_corner_;
};

}  // namespace patina
