#include "server/app/command_line.hpp"

#include <array>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/text.hpp"
#include "server/app/config_file.hpp"

namespace patina {
namespace {

constexpr std::string_view variable_prefix = "PATINA_";
// By Mode, and by Modes.
constexpr std::array mode_names{"check", "sim", "run", "replay"};
constexpr std::array help_groups{"For every command", "For run, sim and replay",
                                 "For run and sim",   "For run and replay --serve",
                                 "For run",           "For replay"};

constexpr const char* description = R"(The Patina game server.

Commands:
  run     Serve players over UDP, with a console on standard input (the default)
  sim     The same simulation with no network and a manual clock, driven by the console
  check   Check the packs, and exit with 1 if they have errors
  replay  Run a recording again, and exit with 1 if any tick differs
)";
constexpr const char* footer =
    R"(Each flag is also a key in the config file (max-players = 64) and a variable
(PATINA_MAX_PLAYERS=64). A flag beats a variable, and a variable beats the file.)";

// What one source gives.
struct Source {
  std::string config_file{};
  std::vector<Assignment> assignments{};
};

Result<Mode> read_mode(const std::string& word) {
  for (const Mode mode : {Mode::check, Mode::sim, Mode::run, Mode::replay}) {
    if (word == mode_names[raw(mode)]) return mode;
  }
  return fail("unknown command '{}': the commands are run, sim, check and replay", printable(word));
}

Result<Source> read_flags(std::span<const Setting> table, std::span<const std::string> arguments,
                          Invocation& invocation) {
  Source flags;
  std::string command = "run";
  std::map<std::string, std::vector<std::string>> typed;
  CLI::App app(description, "patina-server");
  app.footer(footer)->allow_extras()->get_formatter()->column_width(38);
  app.set_version_flag("--version", "patina-server " PATINA_VERSION, "Print the version and exit");
  app.add_option("command", command, "run, sim, check or replay")->type_name("");
  app.add_option("file", invocation.recording, "For replay: the recording")->type_name("");
  app.add_option("--config", flags.config_file, "A TOML file of settings")->type_name("FILE");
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

  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    invocation.reply = app.help();
    return flags;
  } catch (const CLI::CallForVersion&) {
    invocation.reply = app.version() + "\n";
    return flags;
  } catch (const CLI::ParseError& error) {
    return fail("{} (see --help)", printable(error.what()));
  }
  if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
    const std::string& extra = extras.front();
    if (!extra.starts_with("--")) return fail("unexpected '{}' (see --help)", printable(extra));
    const std::string flag = extra.substr(0, extra.find('='));
    return fail("unknown flag {}{}; see --help", printable(flag),
                nearest_setting(table, flag.substr(2)));
  }

  const auto mode = read_mode(command);
  PATINA_TRY(mode);
  invocation.mode = *mode;
  if (*mode == Mode::replay && invocation.recording.empty())
    return fail("replay needs the file of a recording");
  if (*mode != Mode::replay && !invocation.recording.empty())
    return fail("unexpected '{}' (see --help)", printable(invocation.recording));
  for (const Setting& setting : table) {
    std::vector<std::string>& values = typed[setting.name];
    if (values.empty()) continue;
    if (!applies(setting.modes, *mode))
      return fail("--{} does not apply to {}", setting.name, command);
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

}  // namespace

Result<Invocation> read_invocation(std::span<const std::string> arguments,
                                   std::span<const std::string> environment) {
  Invocation invocation;
  const std::vector<Setting> table = settings_table(invocation.settings);
  const auto flags = read_flags(table, arguments, invocation);
  PATINA_TRY(flags);
  if (invocation.reply) return invocation;
  const Source variables = read_variables(table, environment, invocation.warnings);

  const std::string& file = flags->config_file.empty() ? variables.config_file : flags->config_file;
  if (!file.empty()) PATINA_TRY(apply_config_file(table, file));
  for (const Assignment& assignment : variables.assignments) PATINA_TRY(assign(table, assignment));
  for (const Assignment& assignment : flags->assignments) PATINA_TRY(assign(table, assignment));
  Settings& settings = invocation.settings;
  if (applies(Modes::serving, invocation.mode) && settings.data.empty())
    settings.data = Settings::usual_data;
  if (settings.no_save) settings.data.clear();
  return invocation;
}

}  // namespace patina
