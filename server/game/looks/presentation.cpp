#include "server/game/looks/presentation.hpp"

#include <algorithm>

#include "common/placeholders.hpp"
#include "common/text.hpp"
#include "proto/widget.hpp"

namespace patina {
namespace {

Result<> check_translation(const std::string& original, const std::string& text) {
  for (const std::string& one : {original, text}) {
    if (one.empty() || one.size() > Widget::max_text_bytes || printable_lines(one) != one)
      return fail("a text must be 1 to {} bytes, with no control characters",
                  Widget::max_text_bytes);
  }
  const auto [literals, digits] = split_at_placeholders(original);
  if (!digits.empty() && std::ranges::all_of(literals, &std::string::empty))
    return fail("needs some words beside its placeholders");
  for (const char digit : split_at_placeholders(text).digits) {
    if (digits.find(digit) == std::string::npos)
      return fail("{{{}}} is not in the original", digit);
  }
  return {};
}

}  // namespace

void read_theme(Setup& setup) {
  for (const Definition& definition : setup.content.all("theme")) {
    const Reader reader = setup.content.read(definition);
    for (std::size_t part = 0; part < Theme::names.size(); ++part) {
      if (const Reader color = reader[Theme::names[part]])
        setup.catalog.theme.colors[part] = color.color();
    }
  }
}

void read_translations(Setup& setup) {
  std::vector<Translation>& all = setup.catalog.translations;
  for (const Definition& definition : setup.content.all("translation")) {
    std::string language = definition.id();
    std::ranges::replace(language, '_', '-');
    const auto known = std::ranges::find(all, language, &Translation::language);
    Translation& translation =
        known != all.end() ? *known : all.emplace_back(Translation{language});
    for (const auto& [original, reader] : setup.content.read(definition).members()) {
      if (!reader) continue;
      std::string text = reader.text();
      if (const Result<> valid = check_translation(original, text); !valid) {
        if (reader.is_text()) reader.reject(valid.error());
      } else {
        translation.texts.insert_or_assign(original, std::move(text));
      }
    }
  }
}

}  // namespace patina
