#include "client/view/hud/tooltip.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr std::size_t max_rows = 24;

std::string amount(double value, const std::string& unit) {
  return fmt::format("{:.7g}{}{}", std::round(value * 1000) / 1000, unit.empty() ? "" : " ", unit);
}

std::vector<const StatChange*> changes_to(const Stat& stat, const TypeLook& look,
                                          const Catalog& catalog, const Bundle& state) {
  std::vector<const StatChange*> changes;
  const auto consider = [&](const StatChange& change) {
    if (change.stat == stat.name && state.find(change.key) != nullptr) changes.push_back(&change);
  };
  std::ranges::for_each(look.stat_changes, consider);
  for (const StatChange& change : catalog.stat_changes) {
    if (std::ranges::count(look.stat_changes, change.key, &StatChange::key) == 0) consider(change);
  }
  // So that their names come in the order of the sum.
  std::ranges::stable_partition(changes,
                                [](const StatChange* change) { return change->flat != 0; });
  return changes;
}

std::string text_of(const ViewContext& context, const KeyName& key, const Bundle& state) {
  switch (key.kind) {
    case KeyName::Kind::flag:
      return state.get<bool>(key.key) ? "yes" : "no";
    case KeyName::Kind::text:
      return printable(state.get<std::string>(key.key));
    case KeyName::Kind::entity: {
      const Mirrored* entity = context.mirror.find(state.get<EntityId>(key.key));
      return entity != nullptr ? context.title_of(*entity) : "";
    }
    case KeyName::Kind::tick: {
      const double seconds = (state.number(key.key) - context.tick) * context.rate.seconds(1);
      return seconds > 0 ? fmt::format("in {:.1f} s", seconds)
                         : fmt::format("{:.0f} s ago", -seconds);
    }
    case KeyName::Kind::number:
      break;
  }
  return amount(state.number(key.key), "");
}

}  // namespace

Explanation explain(const Stat& stat, const TypeLook& look, const Catalog& catalog,
                    const Bundle& state) {
  double flat = stat.base;
  double multiplier = 1;
  std::string added;
  std::string multiplied;
  std::string causes;
  for (const StatChange* change : changes_to(stat, look, catalog, state)) {
    flat += change->flat;
    multiplier *= change->multiplier;
    if (change->flat != 0)
      added += (change->flat < 0 ? " − " : " + ") + amount(std::abs(change->flat), stat.unit);
    if (change->multiplier != 1) multiplied += " × " + amount(change->multiplier, "");
    causes += ", " + change->label;
  }
  Explanation explained{amount(std::max(flat * multiplier, 0.0), stat.unit), ""};
  if (added.empty() && multiplied.empty()) return explained;
  explained.sum = amount(stat.base, stat.unit) + added;
  if (!added.empty() && !multiplied.empty()) explained.sum = "(" + explained.sum + ")";
  explained.sum += multiplied + causes;
  return explained;
}

void draw_tooltip(const ViewContext& context, const Mirrored& item, glm::vec2 pixel, Frame& frame) {
  const TypeLook& look = context.catalog.type(item.type);
  const Bundle state = context.state_of(item);
  std::vector<PanelRow> rows{
      {look.label, context.tint_words(item), palette::text, palette::ring, 15}};
  for (const KeyName& key : context.catalog.keys) {
    const bool is_counter = std::ranges::count(look.counters, key.key) > 0;
    const bool is_there = state.find(key.key) != nullptr || look.initial.find(key.key) != nullptr;
    if (!is_counter && (key.label.empty() || !is_there)) continue;
    rows.push_back(
        {key.label.empty() ? capitalised(key.name) : key.label, text_of(context, key, state)});
  }
  std::size_t longest_sum = 0;
  for (const Stat& stat : look.stats) {
    auto [value, sum] = explain(stat, look, context.catalog, state);
    longest_sum = std::max(longest_sum, sum.size());
    rows.push_back({capitalised(stat.name), std::move(value)});
    if (!sum.empty()) rows.push_back({.right = std::move(sum), .right_color = palette::ring});
  }
  if (const auto left = context.ticks_to_go(item)) {
    rows.push_back({capitalised(look.countdown->label) + " in",
                    fmt::format("{:.1f} s", *left * context.rate.seconds(1))});
  }
  rows.resize(std::min(rows.size(), max_rows));
  const float width = std::clamp(static_cast<float>(longest_sum) * 7, 236.F, 600.F);
  const bool below = pixel.y < static_cast<float>(frame.window.y) / 3;
  if (below) pixel.y += 110 * hud_scale(frame.window);
  draw_panel({.at = pixel, .anchor = {0.5F, below ? 0 : 1}, .width = width, .opacity = 255}, rows,
             frame.window, frame.front);
}

}  // namespace patina
