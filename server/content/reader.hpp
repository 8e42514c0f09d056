// Takes typed, checked values out of content. A missing or wrong value is noted as a problem and
// reads as a harmless one, so the caller needs no error handling.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/range.hpp"
#include "proto/catalog.hpp"
#include "server/content/directory.hpp"

namespace patina {

class Problems;
struct Node;

// Up to a year. An interval cannot be 0, as it would have something happen without end.
inline constexpr Range duration_range{0, 365 * 86400};
inline constexpr Range interval_range{0.001, duration_range.max};

// From "#733814".
std::optional<Color> parse_color(std::string_view text);

class Reader {
 public:
  static constexpr std::size_t max_list_length = 100'000;

  Reader(const Node& node, std::string path, Problems& problems)
      : Reader(&node, node, std::move(path), problems, &node) {}

  // Whether there is a value. `false` counts as none, to take away what a type would inherit.
  explicit operator bool() const;
  [[nodiscard]] bool is_false() const { return node_ != nullptr && !*this; }
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  // Whether it is written at all, even as `false`.
  [[nodiscard]] bool is_given() const { return node_ != nullptr; }

  Reader operator[](std::string_view key) const;
  // These are empty if there is no value.
  [[nodiscard]] std::vector<Reader> list(std::size_t max_length = max_list_length) const;
  [[nodiscard]] std::vector<std::pair<std::string, Reader>> members() const;
  // For a list whose only entry may be written without brackets. The first takes any value for
  // that entry, and the second only a text.
  [[nodiscard]] std::vector<Reader> one_or_list(std::size_t max_length) const;
  [[nodiscard]] std::vector<Reader> text_or_list(std::size_t max_length) const;

  // Without a fallback, the value is required.
  [[nodiscard]] double number(Range range, std::optional<double> fallback = {}) const;
  [[nodiscard]] int whole(int min, int max, std::optional<int> fallback = {}) const;
  [[nodiscard]] bool flag(bool fallback) const;
  [[nodiscard]] std::string text(std::optional<std::string_view> fallback = {}) const;
  // Text to show to players: one short line.
  [[nodiscard]] std::string label(std::string_view fallback) const;
  // One visible character.
  [[nodiscard]] std::string glyph() const;
  [[nodiscard]] Color color(std::optional<Color> fallback = {}) const;
  // The place in `words` of the text, in any letter case.
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& words) const;
  // Exactly `count` readers, for a list such as [x, y].
  [[nodiscard]] std::vector<Reader> tuple(std::size_t count) const;
  // The number of the definition that the text names.
  [[nodiscard]] std::optional<std::size_t> reference(const Directory& directory) const;

  // The value as it is, with all that is in it counted as read. Null if there is none.
  [[nodiscard]] const Node* take_whole() const;
  // The pack whose file has the value.
  [[nodiscard]] const std::string& pack() const;
  // FILE:LINE: KEY, for a fault that shows only later.
  [[nodiscard]] std::string where() const;

  void reject(std::string_view why) const;
  // Leaves the value out, with a warning.
  void skip(std::string_view why) const;
  // Call once everything has been read. It covers all the tables below this one too.
  void reject_unread_keys() const;

 private:
  Reader(const Node* node, const Node& nearest, std::string path, Problems& problems,
         const Node* top)
      : node_(node), nearest_(&nearest), top_(top), path_(std::move(path)), problems_(&problems) {}

  // Rejects a value of another kind, and the lack of a required one.
  template <class Kind>
  const Kind* as(std::string_view expected, bool required) const;
  [[nodiscard]] Reader below(const Node* node, std::string_view key) const;

  const Node* node_;
  const Node* nearest_;  // The node, or else the table that lacks it.
  const Node* top_;      // The definition that it is in.
  std::string path_;
  Problems* problems_;
};

}  // namespace patina
