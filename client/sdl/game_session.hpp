// One stay on one server or cluster: the connection, the player's hands on it, and its picture and
// sound.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/core/connection.hpp"
#include "client/platform/dialer.hpp"
#include "client/sdl/audio.hpp"
#include "client/sdl/play.hpp"
#include "client/ui/game_ui.hpp"
#include "client/ui/inventory/inventory_screen.hpp"
#include "client/ui/menus.hpp"
#include "client/view/hud/action_bar.hpp"

namespace patina {

class GameSession {
 public:
  // The last three outlive this.
  static Result<std::unique_ptr<GameSession>> begin(menu_action::Join join,
                                                    const PlayOptions& options,
                                                    Preferences& preferences, Assets& assets);
  GameSession(menu_action::Join join, Preferences& preferences, Assets& assets);
  GameSession(const GameSession&) = delete;
  GameSession& operator=(const GameSession&) = delete;
  // Says goodbye to the server.
  ~GameSession();

  // Gives false for the gesture that asks for the menu.
  bool take(const Gesture& gesture, glm::ivec2 window, Time now);
  // Without sticks, a menu has the player's hands.
  void update(std::optional<Sticks> sticks, glm::ivec2 window, Time now);
  // Only while there is nothing to wait for.
  void draw(FrameCost last_frame, Time now, Frame& frame);
  // Until a datagram has come, or for `limit`.
  void sleep(Time limit) { latest_dialer_->wait(limit); }

  // What keeps the game from the screen, if anything does.
  [[nodiscard]] std::optional<Wait> awaited(Time now) const;
  // Once it has ended.
  [[nodiscard]] std::optional<Failure> failure() const;
  [[nodiscard]] const Form& form() const { return join_.form; }
  // Empty until the catalog has arrived.
  [[nodiscard]] const std::string& game_title() const {
    return connection_->client().catalog().title;
  }
  [[nodiscard]] std::optional<Time> joined_at() const { return joined_at_; }
  [[nodiscard]] std::size_t items_in_view() const { return view_ ? view_->items_in_view() : 0; }
  [[nodiscard]] bool typing() {
    return ui_.chat().typing() || (inventory_ && inventory_->typing());
  }
  GameUi& ui() { return ui_; }

 private:
  Result<> connect(const PlayOptions& options);
  Result<std::shared_ptr<Transport>> dial(NetworkConditions conditions,
                                          const std::shared_ptr<Dialer>& dialer);
  [[nodiscard]] Selection selection(Time now) const;
  void follow_connection(Time now);
  void exchange_chat(Time now);
  std::vector<ActionStatus> action_statuses(Time now);

  menu_action::Join join_;
  Preferences& preferences_;
  Assets& assets_;
  GameUi ui_;
  std::optional<ServerTrust> trust_;
  std::shared_ptr<Dialer> latest_dialer_;  // That has made a transport.
  std::unique_ptr<Connection> connection_;
  // The attempt and its count of new catalogs, when the view was made.
  std::pair<std::uint64_t, std::uint32_t> edition_;
  bool reconnecting_ = false;
  ModelLoader model_loader_;
  std::optional<GameView> view_;
  std::optional<InventoryScreen> inventory_;  // Of the present client.
  DebugOverlay debug_overlay_;
  std::unique_ptr<Audio> audio_;
  std::optional<Time> joined_at_;
  std::optional<Time> updated_at_;
};

}  // namespace patina
