#include "server/sim/console/words.hpp"

#include <charconv>

#include "common/space/tile_map.hpp"
#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/game/names/names.hpp"

namespace patina {
namespace {

constexpr std::string_view blanks = " \t\r\n";

template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

Result<Words> Words::split(std::string_view line) {
  Words words;
  for (std::size_t at = line.find_first_not_of(blanks); at != std::string_view::npos;
       at = line.find_first_not_of(blanks, at)) {
    Word& word = words.words_.emplace_back(Word{.quoted = line[at] == '"'});
    if (!word.quoted) {
      word.text = line.substr(at, line.find_first_of(blanks, at) - at);
      at += word.text.size();
      continue;
    }
    for (++at; at < line.size() && line[at] != '"'; ++at) {
      if (line[at] == '\\' && at + 1 < line.size()) ++at;
      word.text += line[at];
    }
    if (at++ == line.size()) return fail("a quote is not closed");
  }
  return words;
}

bool Words::next_is(std::string_view keyword) const {
  return !empty() && !words_[next_].quoted && lower_case(words_[next_].text) == keyword;
}

Result<> Words::finish() const {
  if (empty()) return {};
  if (!words_[next_].text.starts_with('#')) return fail("unexpected '{}'", words_[next_].text);
  return fail("unexpected '#': a comment takes a whole line");
}

Result<Word> Words::word(std::string_view what) {
  if (empty()) return fail("{} is missing", what);
  return words_[next_++];
}

std::string Words::rest() {
  std::string text;
  for (const char* gap = ""; !empty(); gap = " ") text += gap + words_[next_++].text;
  return text;
}

Result<std::string> Words::keyword(std::string_view what) {
  return word(what).map([](const Word& found) { return lower_case(found.text); });
}

Result<double> Words::number(std::string_view what) {
  const auto found = word(what);
  PATINA_TRY(found);
  std::string_view text = found->text;
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  if (parse(text, value) && std::isfinite(value)) return value + 0.0;  // Turns -0 into 0.
  return fail("{} must be a finite number, not '{}'", what, found->text);
}

Result<std::int64_t> Words::whole(std::string_view what, std::int64_t min, std::int64_t max) {
  const auto value = number(what);
  PATINA_TRY(value);
  // As a double, the largest `max` rounds up to 2^63, which does not fit.
  if (*value == std::floor(*value) && *value < 0x1p63 && *value >= static_cast<double>(min) &&
      *value <= static_cast<double>(max)) {
    return static_cast<std::int64_t>(*value);
  }
  return fail("{} must be a whole number from {} to {}, not {}", what, min, max, *value);
}

Result<bool> Words::flag(std::string_view what) {
  const auto text = keyword(what);
  PATINA_TRY(text);
  if (*text == "on" || *text == "true") return true;
  if (*text == "off" || *text == "false") return false;
  return fail("{} must be true, false, on or off, not '{}'", what, *text);
}

Result<EntityId> Words::entity(const World& world, std::string_view what) {
  const auto found = word(what);
  PATINA_TRY(found);
  if (found->quoted || !is_digits(found->text)) {
    const EntityId named = find_named(world, found->text);
    if (named != EntityId::none) return named;
    return fail("nothing is named '{}'", found->text);
  }
  std::uint64_t id = 0;
  if (parse(found->text, id) && world.alive(EntityId{id}) && EntityId{id} != the_world)
    return EntityId{id};
  return fail("nothing has the id {}", found->text);
}

Result<Ground> Words::ground() {
  const auto x = number("X");
  PATINA_TRY(x);
  const auto y = number("Y");
  PATINA_TRY(y);
  if (empty() || next_is("as") || words_[next_].text.starts_with('#')) return Ground{{*x, *y}, 0};
  const auto floor = whole("FLOOR", 0, MapSize::max_floors - 1);
  PATINA_TRY(floor);
  return Ground{{*x, *y}, static_cast<int>(*floor)};
}

std::string explain_line(const std::string& error, std::string_view line) {
  // The answer shows broken UTF-8 as the replacement character.
  if (!is_utf8(line)) return error;
  // Outside quotes, a tab is as good as a space.
  std::string spaced(line);
  bool quoted = false;
  for (std::size_t at = 0; at < spaced.size(); ++at) {
    if (spaced[at] == '"') {
      quoted = !quoted && (at == 0 || spaced[at - 1] == ' ');
    } else if (quoted && spaced[at] == '\\') {
      ++at;
    } else if (!quoted && blanks.find(spaced[at]) != std::string_view::npos) {
      spaced[at] = ' ';
    }
  }
  const std::string found = locate_confusable(spaced);
  return found.empty() ? error : fmt::format("{}; the line has {}", escape_invisible(error), found);
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace patina
