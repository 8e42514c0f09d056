#include "client/view/view_context.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace patina {

std::string ViewContext::name_of(const Mirrored& entity) const {
  return printable(entity.state.get<std::string>(catalog.key(Role::name)));
}

std::string ViewContext::title_of(const Mirrored& entity) const {
  const std::string name = name_of(entity);
  return name.empty() ? label_of(entity) : name;
}

std::string ViewContext::label_of(const Mirrored& entity) const {
  const auto own = entity.state.get<std::string>(catalog.key(Role::label));
  return own.empty() ? catalog.type(entity.type).label : printable(own);
}

std::string ViewContext::caption_of(const Mirrored& entity) const {
  const auto quantity = entity.state.get<std::int64_t>(catalog.key(Role::quantity));
  return quantity > 1 ? fmt::format("{} × {}", label_of(entity), quantity) : label_of(entity);
}

const RarityLook* ViewContext::rarity_of(const Mirrored& item) const {
  const auto name = item.state.get<std::string>(catalog.key(Role::rarity));
  const auto found = std::ranges::find(catalog.rarities, name, &RarityLook::name);
  return found != catalog.rarities.end() ? &*found : nullptr;
}

const Meter* ViewContext::wind_up_of(const Mirrored& character) const {
  for (const Meter& meter : catalog.meters) {
    if (meter.kind == Meter::Kind::wind_up && character.state.number(meter.start) != 0)
      return &meter;
  }
  return nullptr;
}

double ViewContext::wind_up_share(const Mirrored& character) const {
  const Meter* meter = wind_up_of(character);
  return meter != nullptr ? progress(character.state, meter->start, meter->end, tick).value_or(1)
                          : 0;
}

const Tint* ViewContext::tint_of(const Mirrored& entity) const {
  for (const auto* tints : {&catalog.type(entity.type).tints, &catalog.tints}) {
    for (const Tint& tint : *tints) {
      if (entity.state.find(tint.key) != nullptr) return &tint;
    }
  }
  return nullptr;
}

std::string ViewContext::tint_words(const Mirrored& entity) const {
  std::string words;
  for (const Tint* tint : catalog.tints_of(entity.type, entity.state)) {
    if (!words.empty() && !tint->label.empty()) words += ", ";
    words += tint->mark.empty() ? tint->label : tint->mark + " " + tint->label;
  }
  return words;
}

std::optional<Recolor> ViewContext::recolor_of(const Mirrored& entity) const {
  const auto color_in = [key = catalog.key(Role::color)](const Bundle& state) {
    return Color::from_rgb(static_cast<std::uint32_t>(state.get<std::int64_t>(key)));
  };
  const Recolor recolor{color_in(catalog.type(entity.type).initial), color_in(entity.state)};
  if (recolor.from == recolor.to) return std::nullopt;
  return recolor;
}

std::optional<double> ViewContext::ticks_to_go(const Mirrored& entity) const {
  const auto& countdown = catalog.type(entity.type).countdown;
  const Value* start = countdown ? entity.state.find(countdown->start) : nullptr;
  if (start == nullptr) return std::nullopt;
  return std::clamp(as_number(*start) + countdown->ticks - tick, 0.0, countdown->ticks);
}

std::optional<ViewContext> context_of(const Client& client, Time now) {
  if (client.state() != Client::State::playing) return std::nullopt;
  const Mirrored* avatar = client.mirror().find(client.avatar());
  if (avatar == nullptr || !std::holds_alternative<Ground>(avatar->location)) return std::nullopt;
  return ViewContext{client.catalog(),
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
                     &client.prompt(),
                     client.refusal(),
                     &client.windows()};
}

std::optional<double> progress(const Bundle& state, Key start, Key end, double tick) {
  const double from = state.number(start);
  const double to = state.number(end);
  if (tick >= to || from >= to) return std::nullopt;
  return (tick - from) / (to - from);
}

}  // namespace patina
