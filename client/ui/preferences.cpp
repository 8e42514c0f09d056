#include "client/ui/preferences.hpp"

#include <sstream>

#include <toml++/toml.h>

#include "client/ui/gesture.hpp"
#include "common/os/whole_file.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr const char* settings_file = "client.toml";
constexpr const char* recent_file = "recent.txt";

Result<> read_flag(const toml::node& node, bool& flag) {
  if (!node.is_boolean()) return fail("must be true or false");
  flag = node.value_or(false);
  return {};
}

Result<> read_percentage(const toml::node& node, int least, int most, int& percentage) {
  const auto value = node.is_number() ? node.value<int>() : std::nullopt;
  if (!value || *value < least || *value > most)
    return fail("must be a whole number from {} to {}", least, most);
  percentage = *value;
  return {};
}

Result<> read_name(const toml::node& node, std::string& name) {
  const auto text = node.value<std::string>();
  if (!text) return fail("must be a text");
  if (!text->empty()) PATINA_TRY(check_name(*text));
  name = *text;
  return {};
}

Result<> read_setting(const std::string& key, const toml::node& node, Preferences& chosen) {
  if (key == "name") return read_name(node, chosen.name);
  if (key == "first_person") return read_flag(node, chosen.first_person);
  if (key == "fullscreen") return read_flag(node, chosen.fullscreen);
  if (key == "hints") return read_flag(node, chosen.hints);
  if (key == "volume") return read_percentage(node, 0, 100, chosen.volume);
  if (key == "music") return read_percentage(node, 0, 100, chosen.music);
  if (key == "turn_speed") {
    return read_percentage(node, Preferences::least_turn_speed, Preferences::most_turn_speed,
                           chosen.turn_speed);
  }
  if (key == "language") {
    const auto text = node.value<std::string>();
    if (!text || printable(*text) != *text)
      return fail(R"(must be a text such as "de" or "pt-BR")");
    chosen.language = trimmed(*text);
    return {};
  }
  if (key == "keys" || key == "actions") return fail("must be a table");
  const std::vector<std::string> known{"name",  "first_person", "fullscreen", "hints", "volume",
                                       "music", "turn_speed",   "language",   "keys",  "actions"};
  return fail("is not a setting{}", did_you_mean(key, known));
}

Result<std::vector<std::string>> read_inputs(const toml::node& node, const InputNames& names) {
  const toml::array list = node.is_array() ? *node.as_array() : toml::array{node};
  if (list.size() > Bindings::max_for_action)
    return fail("may have {} inputs", Bindings::max_for_action);
  std::vector<std::string> inputs;
  for (const toml::node& element : list) {
    const auto typed = element.value<std::string>();
    if (!typed) return fail(R"(must be a list of texts, such as ["W", "Pad Up"])");
    const auto input = names(std::string(trimmed(*typed)));
    if (!input) return fail("'{}' is not a key or a button", printable(*typed));
    if (Gesture{.name = *input}.is_for_menu()) return fail("'{}' is kept for the menu", *input);
    inputs.push_back(*input);
  }
  return inputs;
}

Result<> read_binding(const std::string& key, const toml::node& node, const InputNames& names,
                      Bindings& bindings) {
  std::vector<std::string> known;
  for (std::size_t action = 0; action < action_count; ++action) {
    if (known.emplace_back(name_of(action_at(action))) != key) continue;
    return read_inputs(node, names).map([&](const auto& inputs) {
      bindings.set(action_at(action), inputs);
    });
  }
  return fail("is not an action{}", did_you_mean(key, known));
}

Result<> read_game_binding(const std::string& key, const toml::node& node, const InputNames& names,
                           Bindings& bindings) {
  if (key.find(':') == std::string::npos)
    return fail(R"(must be a full name, such as "village:dash")");
  return read_inputs(node, names).map([&](const auto& inputs) { bindings.choose(key, inputs); });
}

std::string quoted(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string as_toml(const Preferences& chosen) {
  std::string text = fmt::format(
      "# patina-client writes this file anew whenever a setting is changed in the game.\n"
      "name = {}\nfirst_person = {}\nfullscreen = {}\nhints = {}\nvolume = {}\nmusic = {}\n"
      "turn_speed = {}\nlanguage = {}\n"
      "\n# A key is named for what a US keyboard has in its place.\n[keys]\n",
      quoted(chosen.name), chosen.first_person, chosen.fullscreen, chosen.hints, chosen.volume,
      chosen.music, chosen.turn_speed, quoted(chosen.language));
  const auto add = [&](const std::string& key, const std::vector<std::string>& inputs) {
    std::string list;
    for (const std::string& input : inputs) list += (list.empty() ? "" : ", ") + quoted(input);
    text += fmt::format("{} = [{}]\n", key, list);
  };
  for (std::size_t action = 0; action < action_count; ++action)
    add(name_of(action_at(action)), chosen.keys.of(action_at(action)));
  if (!chosen.keys.chosen().empty()) text += "\n[actions]\n";
  for (const auto& [name, inputs] : chosen.keys.chosen()) add(quoted(name), inputs);
  return text;
}

}  // namespace

Preferences PreferenceFolder::load() {
  faults_.clear();
  Preferences chosen;
  const std::filesystem::path file = folder_ / settings_file;
  if (folder_.empty() || !may_exist(file)) return chosen;
  const auto text = read_whole_text(file, max_file_bytes);
  if (!text) {
    faults_.push_back(text.error());
    return chosen;
  }
  const auto blame = [&](const toml::source_region& place, std::string_view cause) {
    faults_.push_back(printable(fmt::format("{}:{}: {}", file.string(), place.begin.line, cause)));
  };
  const auto check = [&](const toml::key& key, const Result<>& outcome) {
    if (!outcome) blame(key.source(), fmt::format("{}: {}", key.str(), outcome.error()));
  };
  try {
    const toml::table settings = toml::parse(*text);
    for (const auto& [key, node] : settings) {
      const std::string name = lower_case(key.str());
      if ((name != "keys" && name != "actions") || !node.is_table()) {
        check(key, read_setting(name, node, chosen));
        continue;
      }
      const auto read = name == "keys" ? read_binding : read_game_binding;
      for (const auto& [action, inputs] : *node.as_table())
        check(action, read(lower_case(action.str()), inputs, names_, chosen.keys));
    }
  } catch (const toml::parse_error& error) {
    blame(error.source(), error.description());
  }
  return chosen;
}

Result<> PreferenceFolder::save(const Preferences& before, const Preferences& after) {
  if (folder_.empty()) return fail("set HOME or XDG_CONFIG_HOME to an absolute path");
  Preferences merged = load();
  if (!faults_.empty()) return fail("first mend {}", faults_.front());
  const auto take = [&](auto... members) {
    ((merged.*members = before.*members != after.*members ? after.*members : merged.*members), ...);
  };
  take(&Preferences::name, &Preferences::first_person, &Preferences::fullscreen,
       &Preferences::hints, &Preferences::volume, &Preferences::music, &Preferences::turn_speed,
       &Preferences::language);
  for (std::size_t number = 0; number < action_count; ++number) {
    const Action action = action_at(number);
    if (before.keys.of(action) != after.keys.of(action))
      merged.keys.set(action, after.keys.of(action));
  }
  const Bindings::Chosen& earlier = before.keys.chosen();
  for (const auto& [name, inputs] : earlier) {
    if (!after.keys.chosen().contains(name)) merged.keys.choose(name, std::nullopt);
  }
  for (const auto& [name, inputs] : after.keys.chosen()) {
    if (!earlier.contains(name) || earlier.at(name) != inputs) merged.keys.choose(name, inputs);
  }
  return replace_file(folder_ / settings_file, as_toml(merged));
}

std::vector<std::string> PreferenceFolder::recent() const {
  if (folder_.empty()) return {};
  std::istringstream lines(read_whole_text(folder_ / recent_file, max_file_bytes).value_or(""));
  std::vector<std::string> servers;
  for (std::string line; servers.size() < max_recent && std::getline(lines, line);) {
    if (!trimmed(line).empty()) servers.push_back(printable(trimmed(line)));
  }
  return servers;
}

Result<> PreferenceFolder::note_joined(const std::string& server) const {
  if (folder_.empty()) return {};
  std::string text = server + '\n';
  for (const std::string& earlier : recent()) {
    if (lower_case(earlier) != lower_case(server)) text += earlier + '\n';
  }
  return replace_file(folder_ / recent_file, text);
}

}  // namespace patina
