// Looks at TOML before toml++ does, which recurses once for each dot in a key, without a limit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace patina {

// The place of the last byte of the string that opens at `start`.
inline std::size_t end_of_toml_string(std::string_view toml, std::size_t start) {
  const char quote = toml[start];
  const std::string_view triple = quote == '"' ? R"(""")" : "'''";
  const std::string_view mark = triple.substr(0, toml.substr(start).starts_with(triple) ? 3 : 1);
  std::size_t at = start + mark.size();
  while (at < toml.size() && !toml.substr(at).starts_with(mark))
    at += quote == '"' && toml[at] == '\\' ? 2U : 1U;
  // A long string may end in quotes of its own.
  return std::min(toml.find_first_not_of(quote, at), toml.size()) - 1;
}

// The first line with a key of over `max_dots` dots, if there is one.
inline std::optional<std::size_t> line_of_deep_key(std::string_view toml, int max_dots) {
  int dots = 0;
  for (std::size_t at = 0; at < toml.size(); ++at) {
    const char byte = toml[at];
    if (byte == '"' || byte == '\'') at = end_of_toml_string(toml, at);
    if (byte == '#') at = std::min(toml.find('\n', at), toml.size()) - 1;
    if (byte == '=' || byte == ',' || byte == '\n') dots = 0;
    if (byte == '.' && ++dots > max_dots)
      return 1 + static_cast<std::size_t>(std::ranges::count(toml.substr(0, at), '\n'));
  }
  return std::nullopt;
}

}  // namespace patina
