// Checks and hints for text that people type.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

inline constexpr std::size_t max_name_bytes = 64;

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

// A name of a player or an entity: 1 to 64 bytes of UTF-8 on one line, not blank.
Result<> check_name(std::string_view name);

// At most `max_bytes` of valid UTF-8, cut between characters.
std::string_view truncated(std::string_view text, std::size_t max_bytes);

// As the backspace key does. An empty text stays empty.
void erase_last_character(std::string& text);

// Safe on one line of a log or a screen: control characters and broken UTF-8 become '?'.
std::string printable(std::string_view text);

// The same, but it keeps line breaks.
std::string printable_lines(std::string_view text);

// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

// ASCII letters only; other bytes are kept.
std::string lower_case(std::string_view text);

// " (did you mean 'x'?)" for the known word nearest to `word`, or "" if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string> known);

}  // namespace patina
