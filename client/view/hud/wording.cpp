#include "client/view/hud/wording.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"

namespace patina {
namespace {

// The font sets no more.
constexpr std::size_t max_line_bytes = 250;

// At least one character, unless it is empty.
std::string_view first_line(std::string_view paragraph,
                            const std::function<bool(std::string_view)>& fits) {
  if (paragraph.size() <= max_line_bytes && fits(paragraph)) return paragraph;
  std::size_t fitting = 0;
  std::size_t too_long = std::min(paragraph.size(), max_line_bytes + 1);
  while (too_long - fitting > 1) {
    const std::size_t middle = (fitting + too_long) / 2;
    (fits(truncated(paragraph, middle)) ? fitting : too_long) = middle;
  }
  while (truncated(paragraph, fitting).empty() && fitting < paragraph.size()) ++fitting;
  const std::string_view line = truncated(paragraph, fitting);
  const std::size_t gap = paragraph.rfind(' ', line.size());
  return gap != std::string_view::npos && gap > 0 ? paragraph.substr(0, gap) : line;
}

}  // namespace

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
  const auto fits = [&](std::string_view line) { return text_width(line, size) <= width; };
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    const std::string_view line = lines.emplace_back(first_line(paragraph, fits));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

}  // namespace patina
