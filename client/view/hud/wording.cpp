#include "client/view/hud/wording.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"

namespace patina {

std::string in_plain_words(std::string_view name) {
  std::string words = printable(name.substr(name.find_last_of(":./") + 1));
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string field_label(const Catalog& catalog, Key key) {
  const auto field = std::ranges::find(catalog.keys, key, &KeyName::key);
  if (field == catalog.keys.end()) return "";
  return field->label.empty() ? in_plain_words(field->name) : field->label;
}

std::string field_text(const ViewContext& context, Key key, const Bundle& state) {
  const auto field = std::ranges::find(context.catalog.keys, key, &KeyName::key);
  switch (field != context.catalog.keys.end() ? field->kind : KeyName::Kind::number) {
    case KeyName::Kind::flag:
      return state.get<bool>(key) ? "yes" : "no";
    case KeyName::Kind::text:
      return printable(state.get<std::string>(key));
    case KeyName::Kind::entity: {
      const Mirrored* entity = context.mirror.find(state.get<EntityId>(key));
      return entity != nullptr ? context.title_of(*entity) : "";
    }
    case KeyName::Kind::tick: {
      const double seconds = (state.number(key) - context.tick) * context.rate.seconds(1);
      return seconds > 0 ? fmt::format("in {:.1f} s", seconds)
                         : fmt::format("{:.0f} s ago", -seconds);
    }
    case KeyName::Kind::number:
      break;
  }
  return amount(state.number(key));
}

std::string amount(double value, const std::string& unit) {
  return fmt::format("{:.7g}{}{}", std::round(value * 1000) / 1000,
                     unit.empty() || unit == "°" ? "" : " ", unit);
}

std::vector<std::string> wrapped(std::string_view text, float size, float width,
                                 const TextWidth& text_width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string_view line = text;
    while (text_width(line, size) > width) {
      const std::size_t gap = line.rfind(' ');
      const std::string_view shorter = gap != std::string_view::npos && gap > 0
                                           ? line.substr(0, gap)
                                           : truncated(line, line.size() - 1);
      if (shorter.empty()) break;
      line = shorter;
    }
    lines.emplace_back(line);
    text = trimmed(text.substr(line.size()));
  }
  return lines;
}

}  // namespace patina
