#include "client/view/sight.hpp"

#include <string_view>

#include "common/text.hpp"

namespace patina {

const Tint* Sight::tint_of(const Mirrored& entity) const {
  const auto tints = catalog.tints_of(entity.type, entity.state);
  return tints.empty() ? nullptr : tints.front();
}

std::string Sight::tint_words(const Mirrored& entity) const {
  std::string words;
  for (const Tint* tint : catalog.tints_of(entity.type, entity.state)) {
    if (!words.empty() && !tint->label.empty()) words += ", ";
    words += tint->label;
  }
  return words;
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
               [&client](const Mirrored& entity) { return client.drawn(entity); }};
}

ShownKeys::ShownKeys(const Catalog& catalog)
    : name(catalog.key("name")),
      selected(catalog.key("selected")),
      health(catalog.key("health")),
      max_health(catalog.key("max_health")),
      used(catalog.key("used")),
      ready(catalog.key("ready")),
      reload_start(catalog.key("reload_start")),
      reload_end(catalog.key("reload_end")),
      shot(catalog.key("shot")) {
  constexpr std::string_view prefix = "pouch.";
  for (const auto& [key, full_name] : catalog.keys) {
    if (!full_name.starts_with(prefix)) continue;
    const std::size_t colon = full_name.find(':');
    const std::size_t start = colon != std::string::npos ? colon + 1 : prefix.size();
    pouch.push_back({key, printable(full_name.substr(start))});
  }
}

}  // namespace patina
