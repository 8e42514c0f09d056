#include "server/app/settings/command_line.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/text.hpp"
#include "server/app/settings/config_file.hpp"
#include "server/ops/admin.hpp"

namespace patina {
namespace {

constexpr std::string_view variable_prefix = "PATINA_";
constexpr std::string_view agones_variable = "AGONES_SDK_HTTP_PORT";
// By Mode, and by Modes.
constexpr std::array mode_names{"check", "sim", "run", "replay", "admin", "health"};
constexpr std::array help_groups{
    "For every command",          "For all but check", "For run, sim and replay", "For run and sim",
    "For run and replay --serve", "For run",           "For run and health",      "For replay",
    "For admin and health"};

constexpr const char* description = R"(The Patina game server.

Commands:
  run     Serve players over UDP, with a console on standard input (the default)
  sim     The same simulation with no network and a manual clock, driven by the console
  check   Check the packs, and exit with 1 if they have errors
  replay  Run a recording again, and exit with 1 if any tick differs
  admin   Send one console command to the running server, and exit with 1 if it fails
  health  Ask the running server how it is, and exit with 1 if it stalls or has no room left
)";
constexpr const char* footer =
    R"(Each flag is also a key in the config file (max-players = 64) and a variable
(PATINA_MAX_PLAYERS=64). A flag beats a variable, and a variable beats the file.

Examples:
  patina-server --data world --http-port 9777
  patina-server admin --data world say Restarting in a minute
  patina-server admin --data world help
  patina-server --max-players 64 --print-config > server.toml)";

// What one source gives.
struct Source {
  std::string config_file{};
  std::vector<Assignment> assignments{};
  bool prints_config = false;
};

Result<Mode> read_mode(const std::string& word) {
  const auto* const name = std::ranges::find(mode_names, word);
  if (name != mode_names.end()) return static_cast<Mode>(name - mode_names.begin());
  return fail("unknown command '{}': the commands are run, sim, check, replay, admin and health",
              printable(word));
}

// Those after the command's name.
Result<> read_words(std::span<const std::string> words, Invocation& invocation) {
  if (invocation.mode == Mode::admin)
    return command_from(words).map([&](const std::string& line) { invocation.command = line; });
  if (invocation.mode == Mode::replay) {
    if (words.empty()) return fail("replay needs the file of a recording");
    invocation.recording = words.front();
    words = words.subspan(1);
  }
  if (words.empty()) return {};
  return fail("unexpected '{}' (see --help)", printable(words.front()));
}

Result<Source> read_flags(std::span<const Setting> table, std::span<const std::string> arguments,
                          Invocation& invocation) {
  Source flags;
  std::map<std::string, std::vector<std::string>> typed;
  CLI::App app(description, "patina-server");
  app.get_formatter()->label("OPTIONS", "COMMAND] [FILE | CONSOLE COMMAND...] [OPTIONS");
  app.footer(footer)->allow_extras()->get_formatter()->column_width(38);
  app.set_version_flag("--version", "patina-server " PATINA_VERSION, "Print the version and exit");
  app.add_option("--config", flags.config_file, "A TOML file of settings")->type_name("FILE");
  app.add_flag("--print-config", flags.prints_config,
               "Print the settings as a config file, and exit");
  for (const Setting& setting : table) {
    const std::string& initial = setting.field.initial;
    if (setting.field.kind == Setting::Kind::toggle) {
      app.add_flag("--" + setting.name, typed[setting.name], setting.help)
          ->group(help_groups[raw(setting.modes)]);
      continue;
    }
    app.add_option("--" + setting.name, typed[setting.name],
                   initial.empty() ? setting.help : fmt::format("{} [{}]", setting.help, initial))
        ->allow_extra_args(false)
        ->option_text(setting.field.placeholder)
        ->group(help_groups[raw(setting.modes)]);
  }

  const auto end_of_flags = std::ranges::find(arguments, "--");
  try {
    app.parse(std::vector<std::string>(std::reverse_iterator(end_of_flags), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    invocation.reply = app.help();
    return flags;
  } catch (const CLI::CallForVersion&) {
    invocation.reply = app.version() + "\n";
    return flags;
  } catch (const CLI::ParseError& error) {
    return fail("{} (see --help)", printable(error.what()));
  }
  // Not CLI11's positionals, which would take a word in brackets for a list.
  std::vector<std::string> words = app.remaining();
  for (const std::string& word : words) {
    if (!word.starts_with("--")) continue;
    const std::string flag = word.substr(0, word.find('='));
    return fail("unknown flag {}{}; see --help", printable(flag),
                nearest_setting(table, flag.substr(2)));
  }

  if (end_of_flags != arguments.end()) words.insert(words.end(), end_of_flags + 1, arguments.end());
  if (words.empty() || words.front().starts_with('-')) words.insert(words.begin(), "run");
  const std::string& command = words.front();
  const auto mode = read_mode(command);
  PATINA_TRY(mode);
  invocation.mode = *mode;
  PATINA_TRY(read_words(std::span(words).subspan(1), invocation));
  for (const Setting& setting : table) {
    std::vector<std::string>& values = typed[setting.name];
    if (values.empty()) continue;
    if (!applies(setting.modes, *mode))
      return fail("--{} does not apply to {}", setting.name, command);
    if (*mode == Mode::replay && setting.field.kind == Setting::Kind::packs)
      invocation.warnings.emplace_back("ignoring --pack, as a recording holds its own packs");
    // The last one counts, so that a wrapper script's flags can be overridden.
    if (setting.field.kind != Setting::Kind::packs) values.erase(values.begin(), values.end() - 1);
    flags.assignments.push_back({setting.name, values, "--" + setting.name});
  }
  return flags;
}

Source read_variables(std::span<const Setting> table, std::span<const std::string> environment,
                      std::vector<std::string>& warnings) {
  Source variables;
  for (const std::string& entry : environment) {
    const std::size_t equals = entry.find('=');
    if (!entry.starts_with(variable_prefix) || equals == std::string::npos) continue;
    const std::string variable = entry.substr(0, equals);
    const std::string name = variable.substr(variable_prefix.size());
    // Trimmed, because an env file saved on Windows leaves a carriage return.
    const std::string value = CLI::detail::trim_copy(entry.substr(equals + 1));
    if (value.empty()) continue;

    const Setting* setting = find_setting(table, name);
    if (name == "CONFIG") {
      variables.config_file = value;
    } else if (setting == nullptr) {
      // Not an error: Kubernetes, for one, makes up such variables for a service named patina.
      warnings.push_back(fmt::format("ignoring {}, which is not a setting{}", printable(variable),
                                     nearest_setting(table, name)));
    } else if (setting->field.kind == Setting::Kind::packs) {
      std::vector<std::string> values = CLI::detail::split(value, ',');
      for (std::string& each : values) CLI::detail::trim(each);
      variables.assignments.push_back({name, values, variable});
    } else {
      variables.assignments.push_back({name, {value}, variable});
    }
  }
  return variables;
}

// Weaker than all of our own sources.
Result<> follow_agones(std::span<const Setting> table, std::span<const std::string> environment) {
  const std::string variable(agones_variable);
  for (const std::string& entry : environment) {
    if (!entry.starts_with(variable + '=')) continue;
    const std::string port(trimmed(entry.substr(variable.size() + 1)));
    if (!port.empty()) return assign(table, {"agones-port", {port}, variable});
  }
  return {};
}

Result<> check_cluster(const Settings& settings) {
  const ClusterOptions& cluster = settings.cluster;
  if (cluster.url.empty()) {
    if (cluster.world.empty() && !cluster.is_transient) return {};
    return fail("--world and --transient need --cluster");
  }
  if (cluster.world.empty()) return fail("--cluster needs --world, this world's name");
  if (settings.no_save && !cluster.is_transient)
    return fail("a world in a cluster must be saved: leave out --no-save, or add --transient");
  return {};
}

}  // namespace

const char* server_version() { return PATINA_VERSION; }

Result<Invocation> read_invocation(std::span<const std::string> arguments,
                                   std::span<const std::string> environment) {
  Invocation invocation;
  const std::vector<Setting> table = settings_table(invocation.settings);
  const auto flags = read_flags(table, arguments, invocation);
  PATINA_TRY(flags);
  if (invocation.reply) return invocation;
  const Source variables = read_variables(table, environment, invocation.warnings);

  const std::string& file = flags->config_file.empty() ? variables.config_file : flags->config_file;
  PATINA_TRY(follow_agones(table, environment));
  if (!file.empty()) PATINA_TRY(apply_config_file(table, file));
  for (const Assignment& assignment : variables.assignments) PATINA_TRY(assign(table, assignment));
  for (const Assignment& assignment : flags->assignments) PATINA_TRY(assign(table, assignment));
  Settings& settings = invocation.settings;
  if (invocation.mode != Mode::check && invocation.mode != Mode::sim && settings.data.empty())
    settings.data = Settings::usual_data;
  if (flags->prints_config) invocation.reply = as_config_file(table);
  if (invocation.mode == Mode::run) PATINA_TRY(check_cluster(settings));
  if (settings.no_save) settings.data.clear();
  return invocation;
}

}  // namespace patina
