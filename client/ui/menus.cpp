#include "client/ui/menus.hpp"

#include <algorithm>
#include <utility>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"
#include "proto/wire/control.hpp"

namespace patina {
namespace {

constexpr std::size_t join_row = 3;

MenuRow password_row(std::string& password, std::function<void()> accept) {
  return {.label = "Password",
          .accept = std::move(accept),
          .value = "none",
          .text = &password,
          .max_bytes = Hello::max_password_bytes,
          .secret = true};
}

}  // namespace

std::string describe_server(const ServerInfo& info, Time round_trip) {
  if (info.protocol_version != protocol_version) return info.title + ", of another version";
  const std::string_view map = std::string_view(info.map).substr(info.map.find(':') + 1);
  return fmt::format("{}/{} on {} · {} ms · {}{}", info.players, info.max_players, map,
                     std::chrono::ceil<std::chrono::milliseconds>(round_trip).count(), info.title,
                     info.needs_password ? " · password" : "");
}

Menus::Menus(Preferences& preferences, KeyCaps caps, Form form, StartScreen offers)
    : preferences_(preferences),
      caps_(std::move(caps)),
      form_(std::move(form)),
      offers_(std::move(offers)) {}

void Menus::go(Screen screen, std::size_t row) {
  screen_ = screen;
  menu_.focus(row);
  rebinding_.reset();
  rebound_.clear();
}

std::function<void()> Menus::going(Screen screen, std::size_t row) {
  return [this, screen, row] { go(screen, row); };
}

std::function<void()> Menus::choosing(MenuAction action) {
  return [this, action = std::move(action)] { action_ = action; };
}

void Menus::show_start(std::vector<std::string> recent) {
  recent_ = std::move(recent);
  if (form_.server.empty() && !recent_.empty()) form_.server = recent_.front();
  go(Screen::start, form_.name.empty() ? 0 : join_row - (offers_.is_page ? 1 : 0));
}

// The focus stays on its row while others come and go.
void Menus::list_servers(std::vector<ListedServer> servers) {
  if (servers == listed_) return;
  const Page before = start_page();
  listed_ = std::move(servers);
  const Page after = start_page();
  if (screen_ != Screen::start || before.rows.size() == after.rows.size()) return;
  const std::string& label = before.rows[std::min(menu_.focused(), before.rows.size() - 1)].label;
  const auto same = std::ranges::find(after.rows, label, &MenuRow::label);
  menu_.focus(same != after.rows.end() ? static_cast<std::size_t>(same - after.rows.begin())
                                       : join_row);
}

void Menus::show_failure(Failure failure) {
  failure_ = std::move(failure);
  if (failure_.wants_password) form_.password.clear();
  go(Screen::failure);
}

void Menus::show_wait(std::optional<Wait> wait) {
  if (!wait && screen_ == Screen::waiting) go(Screen::none);
  if (!wait || (wait->interrupts && screen_ != Screen::none && screen_ != Screen::waiting)) return;
  wait_ = std::move(*wait);
  go(Screen::waiting);
}

bool Menus::has_name() {
  const Result<> named = check_name(form_.name);
  name_fault_ = named ? "" : "Name: " + named.error();
  if (!named) go(Screen::start);
  return named.has_value();
}

void Menus::join(bool trusts_new_key) {
  if (!has_name()) return;
  hosted_last_ = false;
  form_.server = std::string(trimmed(form_.server).empty() ? usual_server : trimmed(form_.server));
  password_was_sent_ = true;
  action_ = menu_action::Join{form_, trusts_new_key};
}

// A password is for the server that it was first sent to.
void Menus::change_server(std::string server) {
  form_.server = std::move(server);
  if (std::exchange(password_was_sent_, false)) form_.password.clear();
}

void Menus::host() {
  if (!has_name()) return;
  hosted_last_ = true;
  action_ = menu_action::Host{{.name = form_.name, .password = host_password_}, open_to_network_};
}

void Menus::take(const Gesture& gesture, glm::ivec2 window) {
  if (screen_ == Screen::none) return;
  if (rebinding_) return rebind(gesture);
  if (gesture.kind == Gesture::Kind::press && gesture.is_for_menu()) {
    if (screen_ == Screen::pause) return go(Screen::none);
    if (screen_ == Screen::waiting && wait_.interrupts) return go(Screen::pause);
  }
  const Form before = form_;
  menu_.take(gesture, page(), window);
  if (form_.name != before.name && check_name(form_.name)) preferences_.name = form_.name;
  if (form_.server != before.server && !action_) change_server(form_.server);
}

void Menus::draw(Frame& frame) {
  if (screen_ != Screen::none) menu_.draw(page(), frame);
}

std::vector<std::string> Menus::warnings() const {
  std::vector lines{name_fault_, warning_};
  std::erase(lines, "");
  return lines;
}

Page Menus::page() {
  switch (screen_) {
    case Screen::none:
    case Screen::start:
      return start_page();
    case Screen::host:
      return host_page();
    case Screen::failure:
      return failure_page();
    case Screen::pause:
      return pause_page();
    case Screen::settings:
      return settings_page();
    case Screen::keys:
      return keys_page();
    case Screen::waiting:
      break;
  }
  return wait_page();
}

Page Menus::wait_page() {
  Page page{wait_.title, wait_.detail, wait_.small_print};
  page.footer = wait_.interrupts ? "Esc opens the menu, where you can leave." : "Esc gives up.";
  page.back = choosing(menu_action::Leave{});
  if (!wait_.interrupts) page.rows = {{"Give up", page.back}};
  return page;
}

MenuRow Menus::settings_button() {
  return {"Settings", [this] {
            before_settings_ = screen_;
            go(Screen::settings);
          }};
}

void Menus::add_quit(std::vector<MenuRow>& rows) {
  if (!offers_.is_page) rows.push_back({"Quit", choosing(menu_action::Quit{})});
}

void Menus::add_servers(std::vector<MenuRow>& rows) {
  const auto add = [&](const std::string& server, const std::string& description) {
    const auto choose = [this, server] {
      if (form_.server != server) form_.password.clear();
      form_.server = server;
      join();
    };
    rows.push_back({server, choose, description});
  };
  for (const std::string& server : recent_) {
    const auto listed = std::ranges::find(listed_, server, &ListedServer::address);
    add(server, listed != listed_.end() ? listed->description : "No answer");
  }
  for (const auto& [server, description] : listed_) {
    if (std::ranges::count(recent_, server) == 0) add(server, description);
  }
}

Page Menus::start_page() {
  const auto joining = [this] { join(); };
  Page page{.title = "Patina",
            .detail = "Choose a name, and join a server.",
            .small_print = warnings(),
            .rows = {{.label = "Name",
                      .accept = joining,
                      .text = &form_.name,
                      .max_bytes = max_name_bytes},
                     password_row(form_.password, joining),
                     {"Join", joining}},
            .footer = "Arrows or the mouse choose. Enter accepts.",
            .back = choosing(menu_action::Quit{})};
  if (offers_.is_page) {
    page.detail = "Choose a name, and join. This browser keeps the key to that character.";
    for (const bool is_export : {true, false}) {
      page.rows.push_back({is_export ? "Save this name's key to a file" : "Load a key from a file",
                           [this, is_export] {
                             if (has_name()) action_ = menu_action::MoveKey{form_.name, is_export};
                           }});
    }
  } else {
    page.footer += " Esc quits.";
    page.rows.insert(page.rows.begin() + 1, {.label = "Server",
                                             .accept = joining,
                                             .value = usual_server,
                                             .text = &form_.server,
                                             .max_bytes = max_server_bytes});
    if (offers_.why_it_cannot_host.empty()) {
      page.rows.push_back({"Host a game", going(Screen::host, 2)});
    } else {
      page.small_print.push_back(offers_.why_it_cannot_host);
    }
    add_servers(page.rows);
  }
  page.rows.push_back(settings_button());
  add_quit(page.rows);
  return page;
}

Page Menus::host_page() {
  const auto hosting = [this] { host(); };
  const auto back = going(Screen::start, join_row + 1);
  return {.title = "Host a game",
          .detail =
              "A server runs on this computer while you play. Its world is saved, and is "
              "there when you host again.",
          .rows = {{.label = "Open to",
                    .value = open_to_network_ ? "the network" : "this computer",
                    .adjust = [this](int) { open_to_network_ = !open_to_network_; }},
                   password_row(host_password_, hosting),
                   {"Start", hosting},
                   {"Back", back}},
          .footer = "Esc goes back.",
          .back = back};
}

Page Menus::failure_page() {
  const auto again = [this] { hosted_last_ ? host() : join(); };
  const MenuRow back{"Back to the start", choosing(menu_action::Leave{})};
  Page page{.title = failure_.title,
            .detail = capitalised(failure_.reason) + ".",
            .rows = {{"Try again", again}, back},
            .footer = countdown_.empty() ? "Esc goes back to the start." : countdown_,
            .back = back.accept};
  add_quit(page.rows);
  if (failure_.wants_password)
    page.rows.insert(page.rows.begin(), password_row(form_.password, again));
  if (!failure_.changed_key) return page;

  page.title = "The server's key has changed";
  page.detail =
      "It may have been set up anew, or someone may be posing as it. Your key and password were "
      "not sent. Trust the new key only if the server's operator confirms it.";
  page.small_print = {"Before: " + failure_.changed_key->known.hex(),
                      "Now: " + failure_.changed_key->offered.hex()};
  page.rows[0] = back;
  page.rows[1] = {"Trust the new key, and join", [this] { join(true); }};
  page.alarming = true;
  return page;
}

Page Menus::pause_page() {
  Page page{.title = "Menu",
            .detail = game_,
            .rows = {{"Resume", going(Screen::none)},
                     settings_button(),
                     {"Leave the game", choosing(menu_action::Leave{})}},
            .footer = "The game goes on meanwhile. Esc resumes.",
            .back = going(Screen::none)};
  add_quit(page.rows);
  return page;
}

}  // namespace patina
