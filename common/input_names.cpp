#include "common/input_names.hpp"

#include <vector>

#include "common/text.hpp"

namespace patina {
namespace {

std::vector<std::string> all_input_names() {
  std::vector<std::string> names{"Space",    "Tab",    "Return", "Backspace", "CapsLock",
                                 "Insert",   "Delete", "Home",   "End",       "PageUp",
                                 "PageDown", "Up",     "Down",   "Left",      "Right"};
  for (const char key : std::string_view(R"(ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-=[]\;'`,./)"))
    names.emplace_back(1, key);
  for (int number = 1; number <= 12; ++number) names.push_back(fmt::format("F{}", number));
  for (const char key : std::string_view("0123456789/*-+."))
    names.push_back(fmt::format("Keypad {}", key));
  const auto add = [&](std::string_view first, std::initializer_list<const char*> seconds) {
    for (const char* second : seconds) names.push_back(fmt::format("{} {}", first, second));
  };
  for (const char* side : {"Left", "Right"}) add(side, {"Shift", "Ctrl", "Alt"});
  add("Mouse", {"Left", "Middle", "Right", "4", "5"});
  add("Pad", {"A", "B", "X", "Y", "Back", "LS", "RS", "LB", "RB", "LT", "RT", "Up", "Down", "Left",
              "Right"});
  return names;
}

}  // namespace

Result<std::string> find_input_name(std::string_view typed) {
  const std::vector<std::string> names = all_input_names();
  const std::string sought = lower_case(trimmed(typed));
  for (const std::string& name : names) {
    if (lower_case(name) == sought) return name;
    if (lower_case(name) == "left " + sought)
      return fail("unknown key '{}' (did you mean '{}'?)", typed, name);
  }
  return fail("unknown key '{}'{}", typed, did_you_mean(typed, names));
}

}  // namespace patina
