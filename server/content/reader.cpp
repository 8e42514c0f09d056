#include "server/content/reader.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/content/problems.hpp"

namespace patina {

template <class Kind>
const Kind* Reader::as(std::string_view expected, bool required) const {
  if (node_ == nullptr) {
    if (required) reject(fmt::format("is missing: give {}", expected));
    return nullptr;
  }
  const Kind* value = std::get_if<Kind>(&node_->value);
  if (value == nullptr) reject(fmt::format("must be {}", expected));
  return value;
}

Reader Reader::below(const Node* node, std::string_view key) const {
  return {node, node != nullptr ? *node : *nearest_,
          path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key), *problems_, top_};
}

Reader::operator bool() const {
  if (node_ == nullptr) return false;
  const bool* flag = std::get_if<bool>(&node_->value);
  return flag == nullptr || *flag;
}

bool Reader::is_text() const {
  return node_ != nullptr && std::holds_alternative<std::string>(node_->value);
}

bool Reader::is_list() const {
  return node_ != nullptr && std::holds_alternative<Node::List>(node_->value);
}

Reader Reader::operator[](std::string_view key) const {
  if (!*this) return below(nullptr, key);
  if (!std::holds_alternative<Node::Table>(node_->value)) {
    reject(fmt::format("must be a table, such as {{ {} = ... }}", key));
    return below(nullptr, key);
  }
  if (std::ranges::find(node_->asked, key) == node_->asked.end()) node_->asked.emplace_back(key);
  return below(node_->find(key), key);
}

std::vector<Reader> Reader::list(std::size_t max_length) const {
  const auto* nodes = *this ? as<Node::List>("a list", false) : nullptr;
  if (nodes == nullptr) return {};
  if (nodes->size() > max_length) {
    reject(fmt::format("has {} entries, and the limit is {}", nodes->size(), max_length));
    return {};
  }
  std::vector<Reader> readers;
  for (const Node& node : *nodes) {
    readers.push_back(
        {&node, node, fmt::format("{}[{}]", path_, readers.size() + 1), *problems_, top_});
  }
  return readers;
}

std::vector<Reader> Reader::one_or_list(std::size_t max_length) const {
  return *this && !is_list() ? std::vector{*this} : list(max_length);
}

std::vector<Reader> Reader::text_or_list(std::size_t max_length) const {
  return is_text() ? std::vector{*this} : list(max_length);
}

std::vector<std::pair<std::string, Reader>> Reader::members() const {
  const auto* table = *this ? as<Node::Table>("a table", false) : nullptr;
  if (table == nullptr) return {};
  std::vector<std::pair<std::string, Reader>> readers;
  for (const Member& member : *table) readers.emplace_back(member.key, (*this)[member.key]);
  return readers;
}

double Reader::number(Range range, std::optional<double> fallback) const {
  const std::string expected = fmt::format("a number from {} to {}", range.min, range.max);
  double value = 0;
  if (const auto* whole = node_ != nullptr ? std::get_if<std::int64_t>(&node_->value) : nullptr) {
    value = static_cast<double>(*whole);
  } else if (const auto* real = as<double>(expected, !fallback)) {
    value = *real;
  } else {
    return fallback.value_or(range.min);
  }
  if (value >= range.min && value <= range.max) return value;
  reject(fmt::format("must be {}, not {}", expected, value));
  return fallback.value_or(range.min);
}

int Reader::whole(int min, int max, std::optional<int> fallback) const {
  const double value = number({static_cast<double>(min), static_cast<double>(max)}, fallback);
  if (value != std::floor(value)) reject(fmt::format("must be a whole number, not {}", value));
  return static_cast<int>(value);
}

bool Reader::flag(bool fallback) const {
  const bool* value = as<bool>("true or false", false);
  return value != nullptr ? *value : fallback;
}

std::string Reader::text(std::optional<std::string_view> fallback) const {
  const auto* value = as<std::string>("text in quotes", !fallback);
  return value != nullptr ? *value : std::string(fallback.value_or(""));
}

std::string Reader::glyph() const {
  std::string glyph = text();
  const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (std::ranges::count_if(glyph, starts_a_character) != 1 || !check_name(glyph)) {
    reject("must be one visible character");
  }
  return glyph;
}

std::string Reader::label(std::string_view fallback) const {
  std::string value = text(fallback);
  if (const auto fits = check_name(value); !fits) reject(fits.error());
  return value;
}

Color Reader::color(std::optional<Color> fallback) const {
  constexpr std::string_view expected = "a colour such as \"#733814\"";
  const auto* value = as<std::string>(expected, !fallback);
  if (value == nullptr) return fallback.value_or(Color{});
  const auto color = parse_color(*value);
  if (!color) reject(fmt::format("must be {}", expected));
  return color.value_or(Color{});
}

std::optional<Color> parse_color(std::string_view text) {
  unsigned rgb = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text.front() != '#' ||
      std::from_chars(text.data() + 1, end, rgb, 16).ptr != end)
    return std::nullopt;
  return Color::from_rgb(rgb);
}

std::size_t Reader::choice(const std::vector<std::string>& words) const {
  const std::string expected = fmt::format("one of \"{}\"", fmt::join(words, "\", \""));
  const auto* value = as<std::string>(expected, true);
  if (value == nullptr) return 0;
  const auto word = std::ranges::find(words, lower_case(*value));
  if (word != words.end()) return static_cast<std::size_t>(word - words.begin());
  reject(fmt::format("must be {}, not \"{}\"{}", expected, *value, did_you_mean(*value, words)));
  return 0;
}

std::vector<Reader> Reader::tuple(std::size_t count) const {
  const std::string expected = fmt::format("a list of {} numbers", count);
  const auto* nodes = as<Node::List>(expected, true);
  if (nodes != nullptr && nodes->size() == count) return list();
  if (nodes != nullptr) reject(fmt::format("must be {}", expected));
  static const Node already_reported{.value = false, .rejected = true};
  return {count, Reader(nullptr, already_reported, path_, *problems_, top_)};
}

std::optional<std::size_t> Reader::reference(const Directory& directory) const {
  const auto* name = as<std::string>("a name in quotes", true);
  if (name == nullptr) return std::nullopt;
  const auto number = directory.find(*name, node_->origin.source->pack);
  if (number) return *number;
  reject(number.error());
  return std::nullopt;
}

const Node* Reader::take_whole() const {
  if (node_ != nullptr) node_->taken_whole = true;
  return node_;
}

const std::string& Reader::pack() const { return nearest_->origin.source->pack; }

std::string Reader::where() const {
  return printable(
      fmt::format("{}:{}: {}", nearest_->origin.source->file, nearest_->origin.line, path_));
}

void Reader::reject(std::string_view why) const {
  if (nearest_->rejected) return;
  // An inherited or patched value is in another file than the definition that it ends up in.
  const Origin& top = top_->origin;
  const bool elsewhere = top.source != nearest_->origin.source;
  std::string fault(why);
  const auto* value = node_ != nullptr ? std::get_if<std::string>(&node_->value) : nullptr;
  if (value != nullptr && value->find('\n') == std::string::npos) {
    const std::string found = locate_confusable(*value);
    if (!found.empty() && why.find(" (U+") == std::string_view::npos)
      fault += "; the text has " + found;
  }
  problems_->add(
      nearest_->origin, path_, fault,
      elsewhere ? fmt::format(" (in the definition at {}:{})", top.source->file, top.line) : "");
  if (node_ != nullptr) node_->rejected = true;
}

void Reader::skip(std::string_view why) const {
  problems_->warn(nearest_->origin, path_, why);
  if (node_ != nullptr) node_->rejected = true;
}

void Reader::reject_unread_keys() const {
  if (node_ == nullptr || node_->taken_whole) return;
  if (is_list() && !node_->rejected) {
    for (const Reader& element : list()) element.reject_unread_keys();
  }
  const auto* table = std::get_if<Node::Table>(&node_->value);
  if (table == nullptr || node_->rejected) return;
  for (const Member& member : *table) {
    const Reader reader = below(&member.node, member.key);
    if (std::ranges::find(node_->asked, member.key) != node_->asked.end()) {
      reader.reject_unread_keys();
    } else {
      reader.reject("unknown key" + did_you_mean(member.key, node_->asked));
    }
  }
}

}  // namespace patina
