#include "client/core/translator.hpp"

#include <algorithm>

#include "common/placeholders.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

// What stands between the literals. Each part ends where the next literal first occurs.
std::optional<std::vector<std::string_view>> match(std::span<const std::string> literals,
                                                   std::string_view text) {
  if (!text.starts_with(literals.front())) return std::nullopt;
  text.remove_prefix(literals.front().size());
  if (!text.ends_with(literals.back())) return std::nullopt;
  text.remove_suffix(literals.back().size());
  std::vector<std::string_view> parts;
  for (const std::string& literal : literals.subspan(1, literals.size() - 2)) {
    const std::size_t at = text.find(literal);
    if (at == std::string_view::npos) return std::nullopt;
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + literal.size());
  }
  parts.push_back(text);
  return parts;
}

}  // namespace

Translator::Translator(std::span<const Translation> translations,
                       std::span<const std::string> languages) {
  for (const std::string& wanted : languages) {
    std::string full = lower_case(wanted);
    std::ranges::replace(full, '_', '-');
    const std::string general = full.substr(0, full.find('-'));
    for (const std::string& language : {full, general}) {
      const auto found = std::ranges::find(translations, language, &Translation::language);
      if (found != translations.end()) add(*found);
    }
    if (general == "en") break;
  }
  std::ranges::stable_sort(patterns_, std::greater{}, &Pattern::literal_bytes);
}

void Translator::add(const Translation& translation) {
  for (const auto& [original, text] : translation.texts) {
    auto [literals, digits] = split_at_placeholders(original);
    if (!texts_.emplace(original, text).second || digits.empty()) continue;
    const std::size_t literal_bytes = original.size() - digits.size() * placeholder_bytes;
    patterns_.push_back({std::move(literals), std::move(digits), text, literal_bytes});
  }
}

std::string_view Translator::exact(std::string_view text) const {
  const auto found = texts_.find(text);
  return found != texts_.end() ? found->second : text;
}

std::string Translator::translate(std::string_view text) const {
  if (text.empty() || texts_.contains(text)) return std::string(exact(text));
  for (const Pattern& pattern : patterns_) {
    const auto parts = match(pattern.literals, text);
    if (!parts) continue;
    const auto [literals, digits] = split_at_placeholders(pattern.translation);
    std::string filled = literals.front();
    for (std::size_t at = 0; at < digits.size() && filled.size() < Widget::max_text_bytes; ++at) {
      const std::size_t part = pattern.digits.find(digits[at]);
      if (part != std::string::npos) filled += exact((*parts)[part]);
      filled += literals[at + 1];
    }
    return filled;
  }
  return std::string(text);
}

void Translator::translate(Widget& root) const {
  if (texts_.empty() || root.is_verbatim) return;
  root.text = translate(root.text);
  for (std::string& label : root.option_labels) label = translate(label);
  for (Widget& child : root.children) translate(child);
}

void Translator::translate(Catalog& catalog) const {
  if (texts_.empty()) return;
  const auto replace = [this](std::string& text) { text = printable(translate(text)); };
  const auto replace_labels = [&](auto&... lists) {
    (std::ranges::for_each(lists, [&](auto& entry) { replace(entry.label); }), ...);
  };
  replace(catalog.title);
  replace_labels(catalog.types, catalog.keys, catalog.tints, catalog.readouts, catalog.stat_changes,
                 catalog.meters, catalog.counters, catalog.rarities, catalog.button_hints,
                 catalog.shortcuts, catalog.actions);
  for (Banner& banner : catalog.banners) {
    for (std::string* text : {&banner.title, &banner.title_with_subject, &banner.detail})
      replace(*text);
  }
  for (TypeLook& look : catalog.types) {
    replace(look.description);
    replace(look.verb);
    replace_labels(look.tints, look.stat_changes, look.modifiers, look.compartments);
    if (look.countdown) replace(look.countdown->label);
  }
}

}  // namespace patina
