#include "client/sdl/text_shaping.hpp"

#include <vector>

#include <fribidi.h>
#include <hb.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Letters = std::vector<FriBidiChar>;

constexpr std::size_t max_letter_bytes = 4;

FriBidiStrIndex length_of(const auto& sequence) {
  return static_cast<FriBidiStrIndex>(sequence.size());
}

Letters letters_of(std::string_view text) {
  Letters letters(text.size() + 1);
  const FriBidiStrIndex count =
      fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text.data(),
                                 static_cast<FriBidiStrIndex>(text.size()), letters.data());
  letters.resize(static_cast<std::size_t>(count));
  return letters;
}

}  // namespace

std::string in_visual_order(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  const Letters logical = letters_of(text);
  Letters visual(logical.size());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (fribidi_log2vis(logical.data(), length_of(logical), &direction, visual.data(), nullptr,
                      nullptr, nullptr) == 0) {
    return std::string(text);
  }
  // It stands where two letters have become one.
  std::erase(visual, FriBidiChar{FRIBIDI_CHAR_FILL});
  std::string bytes(visual.size() * max_letter_bytes + 1, '\0');
  bytes.resize(static_cast<std::size_t>(fribidi_unicode_to_charset(
      FRIBIDI_CHAR_SET_UTF8, visual.data(), length_of(visual), bytes.data())));
  return bytes;
}

std::string shaping_script(std::string_view text) {
  for (const FriBidiChar letter : is_ascii(text) ? Letters() : letters_of(text)) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
    // Those that go from right to left have been shaped already.
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_LATIN ||
        hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL) {
      continue;
    }
    std::string code(4, ' ');
    hb_tag_to_string(hb_script_to_iso15924_tag(script), code.data());
    return code;
  }
  return "Latn";
}

}  // namespace patina
