// The screens of Menus that change the preferences.

#include <algorithm>

#include "client/ui/menus.hpp"
#include "client/view/hud/panel.hpp"

namespace patina {
namespace {

constexpr std::size_t keys_row = 6;
constexpr int percentage_step = 10;

MenuRow toggle(const char* label, bool& flag, const char* on, const char* off) {
  return {.label = label, .value = flag ? on : off, .adjust = [&flag](int) { flag = !flag; }};
}

MenuRow percentage(const char* label, int& value, int least, int most) {
  return {.label = label,
          .value = fmt::format("{}%", value),
          .adjust = [&value, least, most](int step) {
            value = std::clamp(value + step * percentage_step, least, most);
          }};
}

std::string label_of(Action action) {
  std::string label = name_of(action);
  std::ranges::replace(label, '_', ' ');
  return capitalised(action <= Action::right ? "walk " + label : label);
}

}  // namespace

Page Menus::settings_page() {
  const auto back = going(before_settings_);
  return {.title = "Settings",
          .small_print = warnings(),
          .rows = {toggle("View", preferences_.first_person, "first person", "from above"),
                   toggle("Full screen", preferences_.fullscreen, "on", "off"),
                   toggle("Key hints", preferences_.hints, "on", "off"),
                   percentage("Volume", preferences_.volume, 0, 100),
                   percentage("Music", preferences_.music, 0, 100),
                   percentage("Turning speed", preferences_.turn_speed,
                              Preferences::least_turn_speed, Preferences::most_turn_speed),
                   {"Keys and buttons", going(Screen::keys)},
                   {"Back", back}},
          .footer = "Left and right change a setting. Esc goes back.",
          .back = back};
}

Page Menus::keys_page() {
  Page page{.title = "Keys and buttons",
            .footer = "Choose an action, and then press its new key or button. Esc goes back.",
            .back = going(Screen::settings, keys_row)};
  if (!rebound_.empty()) page.footer = rebound_;
  if (rebinding_) page.footer = "Esc keeps the present one.";
  const auto add_row = [&](std::string label, const std::vector<std::string>& inputs,
                           std::variant<Action, std::size_t> action) {
    std::string caps;
    for (const std::string& input : inputs) caps += (caps.empty() ? "" : ",  ") + caps_(input);
    if (caps.empty()) caps = "nothing";
    page.rows.push_back({std::move(label), [this, action] { rebinding_ = action; },
                         rebinding_ == action ? "Press a key or a button…" : caps});
  };
  const Bindings& keys = preferences_.keys;
  for (std::size_t number = 0; number < keys.game_actions().size(); ++number)
    add_row(keys.game_actions()[number].label, keys.of_game(number), number);
  for (std::size_t number = 0; number < action_count; ++number)
    add_row(label_of(action_at(number)), keys.in_effect(action_at(number)), action_at(number));
  page.rows.push_back({"Reset them all", [this] { preferences_.keys = Bindings(); }});
  page.rows.push_back({"Back", page.back});
  return page;
}

void Menus::rebind(const Gesture& gesture) {
  if (gesture.kind != Gesture::Kind::press || gesture.name.empty()) return;
  const auto action = *std::exchange(rebinding_, std::nullopt);
  rebound_.clear();
  if (gesture.is_for_menu()) return;
  Bindings& keys = preferences_.keys;
  const auto* own = std::get_if<Action>(&action);
  const auto* of_game = std::get_if<std::size_t>(&action);
  // A reload may have taken it away.
  if (of_game != nullptr && *of_game >= keys.game_actions().size()) return;
  std::string loser;
  if (const auto other = keys.action_of(gesture.name); other && (own == nullptr || other != *own))
    loser = label_of(*other);
  if (const auto other = keys.game_action_of(gesture.name);
      other && (of_game == nullptr || other != *of_game))
    loser = keys.game_actions()[*other].label;
  if (!loser.empty())
    rebound_ = fmt::format("{} was taken from \"{}\".", caps_(gesture.name), loser);
  own != nullptr ? keys.rebind(*own, gesture.name) : keys.rebind_game(*of_game, gesture.name);
}

}  // namespace patina
