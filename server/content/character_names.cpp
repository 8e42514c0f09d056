#include "server/content/character_names.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/utf8.h>

#include "common/text.hpp"

namespace patina {
namespace {

struct CodePoint {
  UChar32 code = 0;  // Negative where the bytes are not UTF-8.
  std::string_view bytes{};

  [[nodiscard]] bool is_ascii() const { return code >= 0 && code < 0x80; }
};

CodePoint first_code_point(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto length = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t end = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is inside ICU's macro.
  U8_NEXT(bytes, end, length, code);
  return {code, text.substr(0, code < 0 ? 1 : static_cast<std::size_t>(end))};
}

std::vector<CodePoint> code_points(std::string_view text) {
  std::vector<CodePoint> all;
  while (!text.empty()) text.remove_prefix(all.emplace_back(first_code_point(text)).bytes.size());
  return all;
}

bool is_invisible(UChar32 code) {
  constexpr UChar32 blank_braille_pattern = 0x2800;
  if (code == ' ' || code == '\n') return false;
  return code < 0 || code == blank_braille_pattern || u_iscntrl(code) != 0 ||
         u_isUWhiteSpace(code) != 0 ||
         u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

template <class Unit>
bool is_ascii_text(std::span<const Unit> buffer, std::int32_t length, UErrorCode status) {
  return U_SUCCESS(status) != 0 && length > 0 &&
         std::ranges::all_of(buffer.first(static_cast<std::size_t>(length)),
                             [](Unit unit) { return static_cast<std::uint32_t>(unit) < 0x80; });
}

// Typographers' dashes and quotes, wide forms, and Unicode's list of confusables.
bool passes_for_ascii(const CodePoint& character) {
  if ((U_GET_GC_MASK(character.code) & (U_GC_PD_MASK | U_GC_PI_MASK | U_GC_PF_MASK)) != 0)
    return true;
  constexpr std::int32_t room = 64;
  UErrorCode status = U_ZERO_ERROR;
  std::array<UChar, room> plain{};
  const UNormalizer2* normalizer = unorm2_getNFKDInstance(&status);
  std::int32_t length =
      unorm2_getDecomposition(normalizer, character.code, plain.data(), room, &status);
  if (is_ascii_text<UChar>(plain, length, status)) return true;

  status = U_ZERO_ERROR;
  std::array<char, room> skeleton{};
  const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  length = uspoof_getSkeletonUTF8(checker.getAlias(), 0, character.bytes.data(),
                                  static_cast<std::int32_t>(character.bytes.size()),
                                  skeleton.data(), room, &status);
  return is_ascii_text<char>(skeleton, length, status);
}

// A word with letters that are plainly foreign is meant as it is, though some of its others may
// resemble Latin ones.
std::optional<std::size_t> find_confusable(std::span<const CodePoint> text, std::size_t at) {
  const auto ends_word = [](const CodePoint& character) {
    return is_invisible(character.code) || (character.is_ascii() && u_isalnum(character.code) == 0);
  };
  while (at < text.size()) {
    if (is_invisible(text[at].code)) return at;
    if (text[at].is_ascii()) {
      ++at;
      continue;
    }
    const std::span rest = text.subspan(at);
    const std::span word(rest.begin(), std::ranges::find_if(rest, ends_word));
    if (std::ranges::all_of(word, [](const CodePoint& character) {
          return character.is_ascii() || passes_for_ascii(character);
        })) {
      return at;
    }
    at += word.size();
  }
  return std::nullopt;
}

std::string unicode_name(UChar32 code) {
  if (code == '\t') return "tab";
  if (code == '\r') return "carriage return";
  constexpr std::int32_t room = 128;
  std::array<char, room> name{};
  UErrorCode status = U_ZERO_ERROR;
  if (u_charName(code, U_UNICODE_CHAR_NAME, name.data(), room - 1, &status) > 0 &&
      U_SUCCESS(status) != 0) {
    return lower_case(name.data());
  }
  return u_iscntrl(code) != 0 ? "control character" : "nameless character";
}

std::string code_of(const CodePoint& character) {
  if (character.code >= 0) return fmt::format("U+{:04X}", character.code);
  return fmt::format("0x{:02X}", static_cast<unsigned char>(character.bytes.front()));
}

}  // namespace

std::string name_character(std::string_view text) {
  const CodePoint character = first_code_point(text);
  if (character.code < 0) return fmt::format("a byte that is not UTF-8 ({})", code_of(character));
  const std::string name = unicode_name(character.code);
  if (is_invisible(character.code)) {
    return fmt::format("{} {} ({})", name.find_first_of("aeio") == 0 ? "an" : "a", name,
                       code_of(character));
  }
  if (character.is_ascii()) return fmt::format("'{}'", character.bytes);
  return fmt::format("'{}' ({}, {})", character.bytes, code_of(character), name);
}

std::string locate_confusable(std::string_view line, std::size_t first_column) {
  const std::vector<CodePoint> text = code_points(line);
  const auto found = find_confusable(text, std::max<std::size_t>(first_column, 1) - 1);
  if (!found) return "";
  return fmt::format("{} in column {}", name_character(text[*found].bytes), *found + 1);
}

std::string escape_invisible(std::string_view text) {
  std::string shown;
  for (const CodePoint& character : code_points(text)) {
    if (is_invisible(character.code)) {
      shown += fmt::format("<{}>", code_of(character));
    } else {
      shown += character.bytes;
    }
  }
  return shown;
}

std::string explain_confusables(std::string_view error) {
  std::string shown = escape_invisible(error);
  if (shown.find(" (U+") != std::string::npos) return shown;
  const std::vector<CodePoint> text = code_points(error);
  if (const auto found = find_confusable(text, 0))
    shown += fmt::format("; it has {}", name_character(text[*found].bytes));
  return shown;
}

std::string explain_source_line(std::string_view error, std::string_view source, std::size_t line,
                                std::size_t first_column) {
  for (; line > 1 && !source.empty(); --line)
    source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1);
  std::string text(source.substr(0, source.find('\n')));
  std::ranges::replace_if(text, [](char byte) { return byte == '\t' || byte == '\r'; }, ' ');
  const std::string found = locate_confusable(text, first_column);
  return escape_invisible(error) + (found.empty() ? "" : "; the line has " + found);
}

}  // namespace patina
