#include "client/view/sight.hpp"

#include <algorithm>
#include <string_view>

#include "common/text.hpp"

namespace patina {

const Tint* Sight::tint_of(const Mirrored& entity) const {
  for (const auto* tints : {&catalog.type(entity.type).tints, &catalog.tints}) {
    for (const Tint& tint : *tints) {
      if (entity.state.find(tint.key) != nullptr) return &tint;
    }
  }
  return nullptr;
}

std::string Sight::tint_words(const Mirrored& entity) const {
  std::string words;
  for (const Tint* tint : catalog.tints_of(entity.type, entity.state)) {
    if (!words.empty() && !tint->label.empty()) words += ", ";
    words += tint->mark.empty() ? tint->label : tint->mark + " " + tint->label;
  }
  return words;
}

std::optional<Recolor> Sight::recolor_of(const Mirrored& entity, Key key) const {
  const auto color_in = [key](const Bundle& state) {
    const auto rgb = static_cast<std::uint64_t>(state.get<std::int64_t>(key));
    return Color{static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                 static_cast<std::uint8_t>(rgb)};
  };
  const Recolor recolor{color_in(catalog.type(entity.type).initial), color_in(entity.state)};
  if (recolor.from == recolor.to) return std::nullopt;
  return recolor;
}

std::optional<double> Sight::ticks_to_go(const Mirrored& entity) const {
  const auto& countdown = catalog.type(entity.type).countdown;
  const Value* start = countdown ? entity.state.find(countdown->start) : nullptr;
  if (start == nullptr) return std::nullopt;
  return std::clamp(as_number(*start) + countdown->ticks - tick, 0.0, countdown->ticks);
}

std::optional<Sight> sight_of(const Client& client, Time now) {
  if (client.state() != Client::State::playing) return std::nullopt;
  const Mirrored* avatar = client.mirror().find(client.avatar());
  if (avatar == nullptr || !std::holds_alternative<Ground>(avatar->location)) return std::nullopt;
  return Sight{client.catalog(),
               client.map(),
               client.mirror(),
               *avatar,
               client.server_tick(),
               to_seconds(now),
               [&client](const Mirrored& entity) { return client.drawn(entity); },
               client.foresight(),
               client.rate(),
               &client.globals(),
               client.map_hidden(),
               client.first_level(),
               &client.prompt()};
}

std::optional<double> progress(const Bundle& state, Key start, Key end, double tick) {
  const double from = state.number(start);
  const double to = state.number(end);
  if (tick >= to || from >= to) return std::nullopt;
  return (tick - from) / (to - from);
}

ShownKeys::ShownKeys(const Catalog& catalog)
    : name(catalog.key("name")),
      health(catalog.key("health")),
      max_health(catalog.key("max_health")),
      used(catalog.key("used")),
      ready(catalog.key("ready")),
      reload_start(catalog.key("reload_start")),
      reload_end(catalog.key("reload_end")),
      fuse_start(catalog.key("fuse_start")),
      fuse_end(catalog.key("fuse_end")),
      windup_start(catalog.key("windup_start")),
      windup_full(catalog.key("windup_full")),
      thrown_at(catalog.key("thrown_at")),
      respawn_at(catalog.key("respawn_at")),
      killer(catalog.key("killer")),
      kills(catalog.key("kills")),
      browsing(catalog.key("browsing")),
      operating(catalog.key("operating")),
      operated_by(catalog.key("operator")),
      next_run(catalog.key("next_run")),
      won_by(catalog.key("won_by")),
      own_color(catalog.key("own_color")) {
  constexpr std::string_view prefix = "pouch.";
  for (const auto& [key, full_name] : catalog.keys) {
    if (!full_name.starts_with(prefix)) continue;
    const std::size_t colon = full_name.find(':');
    const std::size_t start = colon != std::string::npos ? colon + 1 : prefix.size();
    pouch.push_back({key, printable(full_name.substr(start))});
  }
}

}  // namespace patina
