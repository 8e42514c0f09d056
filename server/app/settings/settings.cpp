#include "server/app/settings/settings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <limits>
#include <type_traits>
#include <utility>

#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/cluster/postgres.hpp"
#include "server/content/directory.hpp"

namespace patina {
namespace {

using Field = Setting::Field;
using Values = std::span<const std::string>;

std::string in_quotes(std::string_view text) {
  std::string shown = "\"";
  for (const char byte : text) {
    const bool plain =
        byte != '"' && byte != '\\' && std::iscntrl(static_cast<unsigned char>(byte)) == 0;
    shown += plain ? std::string(1, byte) : fmt::format("\\u{:04X}", int{byte});
  }
  return shown + '"';
}

std::string whole_path(const std::string& path) {
  std::error_code ignored;
  return in_quotes(std::filesystem::absolute(path, ignored).string());
}

Field single(std::string placeholder, std::string initial, std::function<std::string()> show,
             std::function<Result<>(const std::string&)> store) {
  return {Setting::Kind::value, std::move(placeholder), std::move(initial),
          [store = std::move(store)](Values values) -> Result<> {
            if (values.size() != 1) return fail("must be one value, not a list");
            return store(values[0]);
          },
          std::move(show)};
}

template <class T>
Field number(T& field, std::type_identity_t<T> min = 0,
             std::type_identity_t<T> max = std::numeric_limits<T>::max()) {
  // TOML's integers are signed.
  const auto show = [&field] {
    return fmt::format("{0}{1}{0}", std::in_range<std::int64_t>(field) ? "" : "\"", field);
  };
  return single(
      "N", std::to_string(field), show, [&field, min, max](std::string_view text) -> Result<> {
        T value{};
        if (const std::size_t point = text.find('.');
            point > 0 && point != std::string_view::npos &&
            text.find_first_not_of('0', point + 1) == std::string_view::npos) {
          text = text.substr(0, point);  // 30.0 is whole.
        }
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        if (error != std::errc{} || end != text.end() || value < min || value > max) {
          return fail("must be a whole number from {} to {}, not '{}'", min, max, printable(text));
        }
        field = value;
        return {};
      });
}

Field optional_port(std::optional<std::uint16_t>& field) {
  return single(
      "N", "", [&field] { return field ? std::to_string(*field) : ""; },
      [&field](const std::string& value) { return number(field.emplace()).store({&value, 1}); });
}

Field text(std::string& field, std::string placeholder) {
  const auto show = [&field] { return in_quotes(field); };
  return single(std::move(placeholder), field, show,
                [&field](const std::string& value) -> Result<> {
                  if (value.empty()) return fail("must not be empty");
                  field = value;
                  return {};
                });
}

Field path(std::string& field, std::string placeholder) {
  Field made = text(field, std::move(placeholder));
  made.kind = Setting::Kind::path;
  made.show = [&field] { return field.empty() ? "" : whole_path(field); };
  return made;
}

// No error repeats it.
Field secret(std::string& field, std::string placeholder, Result<> (*check)(std::string_view)) {
  // An empty one is refused, so a printed config cannot leave a server open by mistake.
  const auto show = [&field] { return field.empty() ? "" : R"(""  # It is set, and not shown.)"; };
  return single(std::move(placeholder), "", show,
                [&field, check](const std::string& value) -> Result<> {
                  if (trimmed(value).empty()) return fail("must not be empty");
                  return check(value).map([&] { field = value; });
                });
}

Result<> check_world_name(std::string_view name) {
  if (!check_id(name) || name != lower_case(name))
    return fail("must be 1 to {} small letters (a to z), digits, '_' or '-'", max_name_bytes);
  if (name == Destinations::home)
    return fail("must not be '{}', which has a meaning in travel", name);
  return {};
}

Result<> check_public_address(std::string_view address) {
  const std::string_view host = address.substr(0, address.find(':'));
  const std::string_view port = address.substr(std::min(host.size() + 1, address.size()));
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.begin(), port.end(), number);
  const bool has_sound_port = host == address || (end == port.end() && number > 0);
  if (has_sound_port && !host.empty() && host.size() <= 253 &&
      lower_case(host).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") ==
          std::string::npos)
    return {};
  return fail("must be HOST or HOST:PORT, not '{}'", printable(address));
}

Result<> check_page_url(std::string_view url) {
  if ((url.starts_with("http://") || url.starts_with("https://")) && url.size() <= 300) return {};
  return fail("must be a URL that starts with http:// or https://, not '{}'", printable(url));
}

Field checked_text(std::string& field, std::string placeholder,
                   Result<> (*check)(std::string_view)) {
  return single(
      std::move(placeholder), "", [&field] { return field.empty() ? "" : in_quotes(field); },
      [&field, check](const std::string& value) {
        return check(value).map([&] { field = value; });
      });
}

Field choice(std::string& field, const std::vector<std::string>& choices) {
  const std::string listed = fmt::format("{}", fmt::join(choices, "|"));
  const auto show = [&field] { return in_quotes(field); };
  return single(listed, field, show,
                [&field, choices, listed](const std::string& value) -> Result<> {
                  const auto chosen = std::ranges::find(choices, lower_case(value));
                  if (chosen == choices.end())
                    return fail("must be {}, not '{}'", listed, printable(value));
                  field = *chosen;
                  return {};
                });
}

Field toggle(bool& field) {
  const auto show = [&field] { return field ? "true" : "false"; };
  Field made = single("", "", show, [&field](const std::string& value) -> Result<> {
    const std::string word = lower_case(value);
    field = word == "true" || word == "on" || word == "yes" || word == "1";
    if (field || word == "false" || word == "off" || word == "no" || word == "0") return {};
    return fail("must be true or false, not '{}'", printable(value));
  });
  made.kind = Setting::Kind::toggle;
  return made;
}

Field packs(std::vector<std::string>& field) {
  const auto show = [&field] {
    std::vector<std::string> shown = field;
    for (std::string& pack : shown) {
      std::error_code ignored;
      const bool is_folder = pack.find('/') != std::string::npos ||
                             std::filesystem::exists(pack + "/pack.toml", ignored);
      pack = is_folder ? whole_path(pack) : in_quotes(pack);
    }
    return fmt::format("[{}]", fmt::join(shown, ", "));
  };
  return {Setting::Kind::packs, "NAME_OR_DIR", "",
          [&field](Values values) -> Result<> {
            if (std::ranges::count(values, "") > 0) return fail("must not be empty");
            field.assign(values.begin(), values.end());
            return {};
          },
          show};
}

// A config file leaves it out while it is empty.
Field unless_empty(const std::string& value, Field field) {
  field.show = [&value, show = std::move(field.show)] { return value.empty() ? "" : show(); };
  return field;
}

Field noting(bool& given, Field field) {
  field.store = [&given, store = std::move(field.store)](Values values) {
    given = true;
    return store(values);
  };
  field.show = [&given, show = std::move(field.show)] { return given ? show() : ""; };
  return field;
}

std::string flag_spelling(std::string_view name) {
  std::string spelled = lower_case(name);
  std::ranges::replace(spelled, '_', '-');
  return spelled;
}

}  // namespace

bool applies(Modes modes, Mode mode) {
  switch (modes) {
    case Modes::all:
      return true;
    case Modes::keeping:
      return mode != Mode::check;
    case Modes::simulating:
      return mode == Mode::run || mode == Mode::sim || mode == Mode::replay;
    case Modes::worlds:
      return mode == Mode::run || mode == Mode::sim;
    case Modes::serving:
      return mode == Mode::run || mode == Mode::replay;
    case Modes::run:
      return mode == Mode::run;
    case Modes::watched:
      return mode == Mode::run || mode == Mode::health;
    case Modes::asking:
      return mode == Mode::admin || mode == Mode::health;
    case Modes::replay:
      break;
  }
  return mode == Mode::replay;
}

std::vector<Setting> settings_table(Settings& settings) {
  constexpr std::size_t max_client_bytes_per_second = 100'000'000;
  constexpr int day_seconds = 86'400;
  auto& [sim, server, listen, log, watch, data, no_save, record, serve, password, allow_list,
         operators, http_port, http_bind, web_port, web, agones_port, agones_allocates, cluster,
         stall_seconds, stop_when_empty_seconds, timeout_seconds, chosen] = settings;
  return {
      {"pack", Modes::all, "A game or a mod to load; may be repeated", packs(sim.packs)},
      {"log-level", Modes::all, "The least that is logged",
       choice(log.level, {"debug", "info", "warning", "error"})},
      {"log-format", Modes::all, "Plain lines, or a JSON object on each",
       choice(log.format, {"text", "json"})},
      {"map", Modes::worlds, "The map to play [the game's own]",
       noting(chosen.map, text(sim.map, "NAME"))},
      {"seed", Modes::worlds, "Decides all that is random", noting(chosen.seed, number(sim.seed))},
      {"tick-rate", Modes::worlds, "Ticks a second",
       noting(chosen.rate,
              number(sim.rate.per_second, TickRate::min_per_second, TickRate::max_per_second))},
      {"threads", Modes::simulating,
       "Threads for a tick, by default the usable cores; from 2, one more sends",
       number(sim.threads, 1, SimOptions::max_threads)},
      {"data", Modes::keeping, "The world's folder [patina-data; for sim, none]",
       path(data, "DIR")},
      {"no-save", Modes::simulating, "Load nothing and save nothing, whatever --data says",
       toggle(no_save)},
      {"record", Modes::worlds, "Record the session to this file, for replay",
       path(record.file, "FILE")},
      {"record-file-megabytes", Modes::worlds, "At this size, the recording goes on in a new file",
       number(record.file_megabytes, 1, 1'000'000)},
      {"record-total-megabytes", Modes::worlds,
       "Beyond this, its oldest files are removed; 0 keeps all",
       number(record.total_megabytes, 0, 1'000'000'000)},
      {"serve", Modes::replay, "Show the recording to clients, as spectators", toggle(serve)},
      {"port", Modes::serving, "The UDP port; 0 picks a free one", number(listen.port)},
      {"bind", Modes::serving, "The IPv4 address to listen on", text(listen.bind, "ADDR")},
      {"web-port", Modes::serving, "Serve the game to browsers on this TCP port; 0 picks one",
       optional_port(web_port)},
      {"web-bind", Modes::serving, "The IPv4 address for that [the one of --bind]",
       unless_empty(web.bind, text(web.bind, "ADDR"))},
      {"web-dir", Modes::serving, "The page's files [the shipped ones]", path(web.folder, "DIR")},
      {"web-proxy", Modes::serving, "The address or network whose X-Forwarded-For counts",
       text(web.proxy, "ADDR")},
      {"max-players", Modes::serving, "Further players are told that the server is full",
       number(server.max_players, 1, ListenOptions::max_peers)},
      {"max-per-address", Modes::serving, "Connections from one IP address; 0 sets no limit",
       number(listen.max_per_address, 0, ListenOptions::max_peers)},
      {"password", Modes::serving, "Players must give this to join",
       secret(password, "TEXT", check_password)},
      {"allow-list", Modes::serving, "Only the keys in this file may join",
       path(allow_list, "FILE")},
      {"operators", Modes::serving, "The keys in this file may use operators' chat commands",
       path(operators, "FILE")},
      {"client-bytes-per-second", Modes::serving, "The most that is sent to one client",
       number(server.client_bytes_per_second, ServerOptions::min_client_bytes_per_second,
              max_client_bytes_per_second)},
      {"asset-bytes-per-second", Modes::serving,
       "The most of packs' files that is sent, to all together",
       number(server.asset_bytes_per_second, ServerOptions::min_client_bytes_per_second,
              max_client_bytes_per_second)},
      {"no-chat", Modes::serving, "Players cannot chat; the console's say still works",
       toggle(server.no_chat)},
      {"watch", Modes::run, "Reload the packs whenever their files change", toggle(watch)},
      {"log-file", Modes::run, "Also log to this file", path(log.file, "FILE")},
      {"log-file-megabytes", Modes::run, "At this size, a new log file is begun",
       number(log.file_megabytes, 1, 10'000)},
      {"log-old-files", Modes::run, "How many earlier log files are kept",
       number(log.old_files, 0, 1000)},
      {"stall-seconds", Modes::run, "Unhealthy: a tick this long, or twice this unsaved",
       number(stall_seconds, 1, day_seconds)},
      {"stop-when-empty", Modes::run, "Stop N seconds after the last player left; 0 never",
       number(stop_when_empty_seconds, 0, day_seconds)},
      {"agones-port", Modes::run, "Agones's sidecar; AGONES_SDK_HTTP_PORT sets it, 0 is off",
       optional_port(agones_port)},
      {"agones-allocate", Modes::run, "Allocate this server at once, as a lasting world must be",
       toggle(agones_allocates)},
      {"cluster", Modes::run, "Join other worlds through this PostgreSQL database",
       secret(cluster.url, "POSTGRES_URL", check_postgres_url)},
      {"world", Modes::run, "This world's name in the cluster",
       checked_text(cluster.world, "NAME", check_world_name)},
      {"transient", Modes::run, "Be one party's world of that name, and save only to the cluster",
       toggle(cluster.is_transient)},
      {"public-address", Modes::run, "Where other worlds send players [the one of --bind]",
       checked_text(cluster.address, "HOST[:PORT]", check_public_address)},
      {"public-url", Modes::run, "The same for browsers [that host, and the web port]",
       checked_text(cluster.web_address, "URL", check_page_url)},
      {"lease-seconds", Modes::run, "A world that is silent this long counts as down",
       number(cluster.lease_seconds, 2, 3600)},
      {"journal-days", Modes::run, "Journeys are kept this long, for restoring a backup",
       number(cluster.journal_days, 1, 36'500)},
      {"http-port", Modes::watched, "Serve /healthz, /metrics and /status; 0 picks a port",
       optional_port(http_port)},
      {"http-bind", Modes::watched, "The IPv4 address for HTTP", text(http_bind, "ADDR")},
      {"timeout", Modes::asking, "Seconds to wait for the server's answer",
       number(timeout_seconds, 1, day_seconds)},
  };
}

const Setting* find_setting(std::span<const Setting> table, std::string_view name) {
  const auto found = std::ranges::find(table, flag_spelling(name), &Setting::name);
  return found != table.end() ? &*found : nullptr;
}

std::string nearest_setting(std::span<const Setting> table, std::string_view name) {
  std::vector<std::string> names(table.size());
  std::ranges::transform(table, names.begin(), &Setting::name);
  return did_you_mean(flag_spelling(name), names);
}

Result<> assign(std::span<const Setting> table, const Assignment& assignment) {
  const Setting* setting = find_setting(table, assignment.name);
  if (setting == nullptr) {
    return fail("{} is not a setting{}", assignment.source,
                nearest_setting(table, assignment.name));
  }
  const Result<> stored = setting->field.store(assignment.values);
  if (!stored) return fail("{} {}", assignment.source, stored.error());
  return {};
}

std::string as_config_file(std::span<const Setting> table) {
  std::string file;
  for (const Setting& setting : table) {
    const std::string value = setting.field.show();
    const std::string& initial = setting.field.initial;
    if (!value.empty()) {
      file += fmt::format("{} = {}\n", setting.name, value);
    } else if (setting.name == "map") {
      file += "# map is the saved world's, or else the game's own\n";
    } else if (initial.empty()) {
      file += fmt::format("# {} is not set\n", setting.name);
    } else {
      file += fmt::format("# {} is the saved world's, or else {}\n", setting.name, initial);
    }
  }
  return file;
}

}  // namespace patina
