#include "server/app/settings.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <type_traits>

#include <fmt/format.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Field = Setting::Field;
using Values = std::span<const std::string>;

Field single(std::string placeholder, std::string initial,
             std::function<Result<>(const std::string&)> store) {
  return {Setting::Kind::value, std::move(placeholder), std::move(initial),
          [store = std::move(store)](Values values) -> Result<> {
            if (values.size() != 1) return fail("must be one value, not a list");
            return store(values[0]);
          }};
}

template <class T>
Field number(T& field, std::type_identity_t<T> min = 0,
             std::type_identity_t<T> max = std::numeric_limits<T>::max()) {
  return single("N", std::to_string(field), [&field, min, max](std::string_view text) -> Result<> {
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

Field text(std::string& field, std::string placeholder) {
  return single(std::move(placeholder), field, [&field](const std::string& value) -> Result<> {
    if (value.empty()) return fail("must not be empty");
    field = value;
    return {};
  });
}

Field path(std::string& field, std::string placeholder) {
  Field made = text(field, std::move(placeholder));
  made.kind = Setting::Kind::path;
  return made;
}

// No error repeats it.
Field secret(std::string& field) {
  return single("TEXT", "", [&field](const std::string& value) -> Result<> {
    if (trimmed(value).empty()) return fail("must not be empty");
    return check_password(value).map([&] { field = value; });
  });
}

Field choice(std::string& field, const std::vector<std::string>& choices) {
  const std::string listed = fmt::format("{}", fmt::join(choices, "|"));
  return single(listed, field, [&field, choices, listed](const std::string& value) -> Result<> {
    const auto chosen = std::ranges::find(choices, lower_case(value));
    if (chosen == choices.end()) return fail("must be {}, not '{}'", listed, printable(value));
    field = *chosen;
    return {};
  });
}

Field toggle(bool& field) {
  Field made = single("", "", [&field](const std::string& value) -> Result<> {
    const std::string word = lower_case(value);
    field = word == "true" || word == "on" || word == "yes" || word == "1";
    if (field || word == "false" || word == "off" || word == "no" || word == "0") return {};
    return fail("must be true or false, not '{}'", printable(value));
  });
  made.kind = Setting::Kind::toggle;
  return made;
}

Field packs(std::vector<std::string>& field) {
  return {Setting::Kind::packs, "NAME_OR_DIR", "", [&field](Values values) -> Result<> {
            if (std::ranges::count(values, "") > 0) return fail("must not be empty");
            field.assign(values.begin(), values.end());
            return {};
          }};
}

Field noting(bool& given, Field field) {
  field.store = [&given, store = std::move(field.store)](Values values) {
    given = true;
    return store(values);
  };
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
    case Modes::simulating:
      return mode != Mode::check;
    case Modes::worlds:
      return mode == Mode::run || mode == Mode::sim;
    case Modes::serving:
      return mode == Mode::run || mode == Mode::replay;
    case Modes::run:
      return mode == Mode::run;
    case Modes::replay:
      break;
  }
  return mode == Mode::replay;
}

std::vector<Setting> settings_table(Settings& settings) {
  constexpr std::size_t max_client_bytes_per_second = 100'000'000;
  auto& [sim, server, listen, log_level, watch, data, no_save, record, serve, password, allow_list,
         chosen] = settings;
  return {
      {"pack", Modes::all, "A pack to load after base; may be repeated", packs(sim.packs)},
      {"log-level", Modes::all, "The least that is logged",
       choice(log_level, {"debug", "info", "warning", "error"})},
      {"map", Modes::worlds, "The map to play", noting(chosen.map, text(sim.map, "NAME"))},
      {"seed", Modes::worlds, "Decides all that is random", noting(chosen.seed, number(sim.seed))},
      {"tick-rate", Modes::worlds, "Ticks a second",
       noting(chosen.rate,
              number(sim.rate.per_second, TickRate::min_per_second, TickRate::max_per_second))},
      {"threads", Modes::simulating, "Threads for the simulation",
       number(sim.threads, 1, SimOptions::max_threads)},
      {"data", Modes::simulating, "The folder of the save and the key [patina-data; for sim, none]",
       path(data, "DIR")},
      {"no-save", Modes::simulating, "Load nothing and save nothing, whatever --data says",
       toggle(no_save)},
      {"record", Modes::worlds, "Record the session to this file, for replay",
       path(record, "FILE")},
      {"serve", Modes::replay, "Show the recording to clients, as spectators", toggle(serve)},
      {"port", Modes::serving, "The UDP port; 0 picks a free one", number(listen.port)},
      {"bind", Modes::serving, "The IPv4 address to listen on", text(listen.bind, "ADDR")},
      {"max-players", Modes::serving, "Further players are told that the server is full",
       number(server.max_players, 1, ListenOptions::max_peers)},
      {"max-per-address", Modes::serving, "Connections from one IP address; 0 sets no limit",
       number(listen.max_per_address, 0, ListenOptions::max_peers)},
      {"password", Modes::serving, "Players must give this to join", secret(password)},
      {"allow-list", Modes::serving, "Only the keys in this file may join",
       path(allow_list, "FILE")},
      {"client-bytes-per-second", Modes::serving, "The most that is sent to one client",
       number(server.client_bytes_per_second, ServerOptions::min_client_bytes_per_second,
              max_client_bytes_per_second)},
      {"asset-bytes-per-second", Modes::serving,
       "The most of packs' files that is sent, to all together",
       number(server.asset_bytes_per_second, ServerOptions::min_client_bytes_per_second,
              max_client_bytes_per_second)},
      {"watch", Modes::run, "Reload the packs whenever their files change", toggle(watch)},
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

}  // namespace patina
