#include "server/game/names/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include "common/assert.hpp"

namespace patina {
namespace {

using icu::UnicodeString;

// With valid text, ICU fails only if it is out of memory or lacks its tables.
template <class Call>
auto checked(const Call& call) {
  UErrorCode status = U_ZERO_ERROR;
  auto result = call(status);
  PATINA_ASSERT(U_SUCCESS(status) != 0);
  return result;
}

UnicodeString from_utf8(std::string_view text) {
  return UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string to_utf8(const UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

std::vector<UChar32> characters_of(const UnicodeString& text) {
  std::vector<UChar32> characters;
  for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1))
    characters.push_back(text.char32At(at));
  return characters;
}

bool has(UChar32 code, UProperty property) { return u_hasBinaryProperty(code, property) != 0; }
bool is_in(UChar32 code, std::uint32_t categories) {
  return (U_GET_GC_MASK(code) & categories) != 0;
}

// Unicode counts these as symbols or letters, but fonts draw nothing for them: the blank Braille
// pattern, the object replacement, the null notehead and two Egyptian blanks.
bool is_gap(UChar32 code) {
  constexpr std::array<UChar32, 5> blanks{0x2800, 0xFFFC, 0x1D159, 0x13441, 0x13442};
  return has(code, UCHAR_WHITE_SPACE) || std::ranges::find(blanks, code) != blanks.end();
}

bool is_invisible(UChar32 code) {
  constexpr UChar32 khitan_filler = 0x16FE4;
  return has(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
         is_in(code, U_GC_CF_MASK | U_GC_CC_MASK) || code == khitan_filler;
}

// Emoji components include the tags of regional flags.
bool shapes_its_neighbour(UChar32 code) {
  return has(code, UCHAR_JOIN_CONTROL) || has(code, UCHAR_VARIATION_SELECTOR) ||
         has(code, UCHAR_EMOJI_COMPONENT);
}

enum class Joiners : std::uint8_t { keep, drop };

UnicodeString visible(std::string_view text, Joiners joiners) {
  constexpr UChar32 last_ascii = 0x7F;
  UnicodeString kept;
  bool after_gap = false;
  UChar32 base = 0;
  for (const UChar32 code : characters_of(from_utf8(text))) {
    if (is_gap(code)) {
      after_gap = base != 0;
    } else if (!is_invisible(code)) {
      if (after_gap) kept.append(u' ');
      after_gap = false;
      kept.append(base = code);
    } else if (joiners == Joiners::keep && base > last_ascii && !after_gap &&
               shapes_its_neighbour(code)) {
      kept.append(code);
    }
  }
  return kept;
}

UnicodeString fold(const UnicodeString& text) {
  const icu::Normalizer2* form = checked(icu::Normalizer2::getNFKCCasefoldInstance);
  return checked([&](UErrorCode& status) { return form->normalize(text, status); });
}

UnicodeString skeleton(const UnicodeString& text) {
  static const icu::LocalUSpoofCheckerPointer checker(
      checked([](UErrorCode& status) { return uspoof_open(&status); }));
  return checked([&](UErrorCode& status) {
    UnicodeString result;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
    return result;
  });
}

}  // namespace

std::string without_invisibles(std::string_view text) {
  return to_utf8(visible(text, Joiners::keep));
}

std::string composed(std::string_view text) {
  const icu::Normalizer2* form = checked(icu::Normalizer2::getNFCInstance);
  return to_utf8(
      checked([&](UErrorCode& status) { return form->normalize(from_utf8(text), status); }));
}

std::string folded(std::string_view text) { return to_utf8(fold(visible(text, Joiners::drop))); }

std::array<std::string, 2> skeletons(std::string_view text) {
  const UnicodeString seen = visible(text, Joiners::drop);
  // Folding again, as the skeleton of "0" is a capital.
  const auto outline = [](const UnicodeString& form) {
    return to_utf8(skeleton(fold(skeleton(form))));
  };
  return {outline(fold(seen)), outline(seen)};
}

bool has_base_character(std::string_view text) {
  return std::ranges::any_of(characters_of(visible(text, Joiners::drop)),
                             [](UChar32 code) { return code != ' ' && !is_in(code, U_GC_M_MASK); });
}

bool seems_to_hold(std::string_view text, std::string_view signs) {
  const std::vector<UChar32> characters = characters_of(from_utf8(text));
  // Some scripts have letters that look like ':' or '>', which mislead only beside Latin ones.
  const bool has_latin = std::ranges::any_of(
      characters, [](UChar32 code) { return code <= 'z' && is_in(code, U_GC_L_MASK); });
  return std::ranges::any_of(characters, [&](UChar32 code) {
    if (!has_latin && is_in(code, U_GC_L_MASK | U_GC_M_MASK)) return false;
    const UnicodeString one(code);
    return to_utf8(skeleton(one) + fold(one)).find_first_of(signs) != std::string::npos;
  });
}

bool seems_a_number(std::string_view text) {
  const std::string digit_shapes = to_utf8(skeleton(from_utf8("0123456789")));
  const std::vector<UChar32> characters = characters_of(visible(text, Joiners::drop));
  std::size_t digits = 0;
  for (const UChar32 code : characters) {
    const UnicodeString one(code);
    if (is_in(fold(one).char32At(0), U_GC_ND_MASK)) {
      ++digits;
    } else if (to_utf8(skeleton(one)).find_first_not_of(digit_shapes) != std::string::npos) {
      return false;
    }
  }
  return 2 * digits > characters.size();
}

}  // namespace patina
