// All that an operator can set. One table gives each setting its flag, its variable and its key.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/net/enet_transport.hpp"
#include "common/result.hpp"
#include "server/app/settings/usable_cores.hpp"
#include "server/cluster/options.hpp"
#include "server/session/server.hpp"
#include "server/sim/options.hpp"
#include "server/web/web_options.hpp"

namespace patina {

enum class Mode : std::uint8_t { check, sim, run, replay, admin, health };

// The commands that a setting is for.
enum class Modes : std::uint8_t {
  all,
  keeping,
  simulating,
  worlds,
  serving,
  run,
  watched,
  replay,
  asking
};

bool applies(Modes modes, Mode mode);

struct LogOptions {
  std::string level = "info";
  std::string format = "text";
  std::string file{};
  std::size_t file_megabytes = 10;
  std::size_t old_files = 5;
};

struct RecordOptions {
  std::string file{};
  std::uint64_t file_megabytes = 256;
  std::uint64_t total_megabytes = 4096;
};

struct Settings {
  static constexpr const char* usual_data = "patina-data";

  SimOptions sim{.threads = std::min(usable_cores(), SimOptions::max_threads)};
  ServerOptions server{};
  ListenOptions listen{};
  LogOptions log{};
  bool watch = false;
  std::string data{};  // The folder of all that a server keeps. Empty if it keeps nothing.
  bool no_save = false;
  RecordOptions record{};
  bool serve = false;  // A replay, to spectators.
  std::string password{};
  std::string allow_list{};
  std::string operators{};
  std::optional<std::uint16_t> http_port{};
  std::string http_bind = "127.0.0.1";
  std::optional<std::uint16_t> web_port{};
  WebOptions web{};                            // Only its address, its folder and its proxy.
  std::optional<std::uint16_t> agones_port{};  // 0 turns it off.
  bool agones_allocates = false;
  ClusterOptions cluster{};
  int stall_seconds = 5;
  int stop_when_empty_seconds = 0;
  int timeout_seconds = 30;
  // Whether these were asked for, and must therefore be those of a saved world.
  struct {
    bool map = false;
    bool seed = false;
    bool rate = false;
  } chosen{};
};

struct Setting {
  enum class Kind : std::uint8_t {
    value,
    toggle,  // Its flag needs no value.
    path,    // In a config file, it is relative to that file.
    packs,   // Any number of names or folders.
  };

  // Checks values as they were typed, and stores them in the Settings.
  struct Field {
    Kind kind = Kind::value;
    std::string placeholder;
    std::string initial;
    std::function<Result<>(std::span<const std::string>)> store;
    // The value in TOML. Empty if it is not set.
    std::function<std::string()> show;
  };

  std::string name;  // As in its flag: max-players.
  Modes modes;
  std::string help;
  Field field;
};

// The table, whose fields store into `settings`.
std::vector<Setting> settings_table(Settings& settings);

// What one source says of one setting.
struct Assignment {
  std::string name;  // In any case, with - or _.
  std::vector<std::string> values;
  std::string source;  // For errors: the flag, the variable, or the file, line and key.
};

const Setting* find_setting(std::span<const Setting> table, std::string_view name);
// " (did you mean 'x'?)" or "", for a name that is not in the table.
std::string nearest_setting(std::span<const Setting> table, std::string_view name);
Result<> assign(std::span<const Setting> table, const Assignment& assignment);

// A config file that gives these settings from any folder, but for the password and the cluster's
// URL.
std::string as_config_file(std::span<const Setting> table);

}  // namespace patina
