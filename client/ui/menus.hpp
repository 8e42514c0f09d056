// The screens around the game: starting, waiting, failing, pausing and settings. They only say what
// the player has chosen, and the program does it.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/core/server_trust.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/preferences.hpp"
#include "common/tick.hpp"
#include "proto/wire/query.hpp"

namespace patina {

// What is on the start screen.
struct Form {
  std::string name{};
  std::string server{};
  std::string password{};
};

// What the platform lets the start screen offer.
struct StartScreen {
  // It has one server, cannot quit, and keeps keys where only it can reach them.
  bool is_page = false;
  std::string why_it_cannot_host{};
};

struct ListedServer {
  std::string address{};
  std::string description{};

  bool operator==(const ListedServer&) const = default;
};

std::string describe_server(const ServerInfo& info, Time round_trip);

namespace menu_action {

struct Join {
  Form form{};
  bool trusts_new_key = false;
  bool is_hosted_here = false;  // Its key needs no check, and is not kept.
};
struct Host {
  Form form{};
  bool open_to_network = false;
};
struct MoveKey {
  std::string name{};
  bool is_export = false;
};
struct Leave {};
struct Quit {};

}  // namespace menu_action

using MenuAction = std::variant<menu_action::Join, menu_action::Host, menu_action::MoveKey,
                                menu_action::Leave, menu_action::Quit>;

struct Failure {
  std::string title{};
  std::string reason{};
  bool wants_password = false;
  std::optional<ServerTrust::Change> changed_key{};
};

struct Wait {
  std::string title{};
  std::string detail{};
  std::vector<std::string> small_print{};
  // It has come in the middle of a game. It then has no button for a shot or a step to hit.
  bool interrupts = false;
};

class Menus {
 public:
  enum class Screen : std::uint8_t { none, start, host, waiting, failure, pause, settings, keys };

  static constexpr std::size_t max_server_bytes = 260;
  static constexpr const char* usual_server = "127.0.0.1:7777";

  // The settings screens change the preferences, which outlive this.
  Menus(Preferences& preferences, KeyCaps caps, Form form, StartScreen offers = {});

  void show_start(std::vector<std::string> recent);
  // Those that have answered, whether they are recent or not.
  void list_servers(std::vector<ListedServer> servers);
  void show_failure(Failure failure);
  void show_pause() { go(Screen::pause); }
  // For the pause screen.
  void describe_game(std::string words) { game_ = std::move(words); }
  // With none, the game shows again if this was in its way. An interruption leaves a menu open.
  void show_wait(std::optional<Wait> wait);
  // On the start screen and the settings, until something else is said.
  void warn(std::string warning) { warning_ = std::move(warning); }
  // In place of a failure's footer, if not empty.
  void count_down(std::string words) { countdown_ = std::move(words); }
  // As the start screen's first button does.
  void join(bool trusts_new_key = false);

  [[nodiscard]] Screen screen() const { return screen_; }
  [[nodiscard]] bool typing() { return screen_ != Screen::none && menu_.typing(page()); }
  // Whether the next press will be bound to an action.
  [[nodiscard]] bool listening() const { return rebinding_.has_value(); }

  void take(const Gesture& gesture, glm::ivec2 window);
  std::optional<MenuAction> take_action() { return std::exchange(action_, {}); }
  void draw(Frame& frame);

 private:
  void go(Screen screen, std::size_t row = 0);
  [[nodiscard]] std::function<void()> going(Screen screen, std::size_t row = 0);
  [[nodiscard]] std::function<void()> choosing(MenuAction action);
  // Warns on the start screen if it is not one.
  bool has_name();
  void host();
  void change_server(std::string server);
  void rebind(const Gesture& gesture);
  [[nodiscard]] std::vector<std::string> warnings() const;

  Page page();
  Page start_page();
  void add_servers(std::vector<MenuRow>& rows);
  void add_quit(std::vector<MenuRow>& rows);
  Page host_page();
  Page failure_page();
  Page pause_page();
  Page settings_page();
  Page keys_page();
  Page wait_page();
  MenuRow settings_button();

  Preferences& preferences_;
  KeyCaps caps_;
  Form form_;
  StartScreen offers_;
  bool password_was_sent_ = false;
  std::string host_password_;
  Menu menu_;
  Screen screen_ = Screen::none;
  Screen before_settings_ = Screen::start;
  std::optional<MenuAction> action_;
  bool hosted_last_ = false;
  bool open_to_network_ = false;
  std::vector<std::string> recent_;
  std::vector<ListedServer> listed_;
  std::string warning_;
  std::string name_fault_;
  Failure failure_;
  std::string countdown_;
  Wait wait_;
  std::string game_;
  // One of the client's actions, or the place of one of the game's.
  std::optional<std::variant<Action, std::size_t>> rebinding_;
  std::string rebound_;
};

}  // namespace patina
