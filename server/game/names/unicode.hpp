// What a text looks like, by Unicode's tables. The answers depend on the version of ICU, so the
// state of a world must never follow from them. Every argument is valid UTF-8.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace patina {

// Without invisible characters, and with one plain space for each gap between words. A joiner or a
// variation selector stays where a script or an emoji may need it.
std::string without_invisibles(std::string_view text);
// NFC: an accent and its letter become one character.
std::string composed(std::string_view text);
// Without invisible characters, letter case or forms such as full width.
std::string folded(std::string_view text);

// Two texts look alike if they have one of these in common. They are the skeletons of UTS #39, with
// the case taken out before, where "I" is "i", and after, where it is "l".
std::array<std::string, 2> skeletons(std::string_view text);

// Whether it has a character that is neither invisible, nor a space, nor an accent.
bool has_base_character(std::string_view text);
// Whether it has one of these ASCII signs, or a character that passes for one.
bool seems_to_hold(std::string_view text, std::string_view signs);
// Whether it is digits of any script, among which a few letters may pass for digits.
bool seems_a_number(std::string_view text);

}  // namespace patina
