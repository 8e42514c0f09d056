// The marks {1} to {9}, which stand for the parts that vary in a translated text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace patina {

inline constexpr std::size_t placeholder_bytes = 3;

struct SplitText {
  std::vector<std::string> literals{};  // Around and between the placeholders.
  std::string digits{};                 // Of each placeholder.
};

inline SplitText split_at_placeholders(std::string_view text) {
  SplitText split{{""}};
  while (!text.empty()) {
    const bool is_placeholder = text.size() >= placeholder_bytes && text[0] == '{' &&
                                text[1] >= '1' && text[1] <= '9' && text[2] == '}';
    if (is_placeholder) {
      split.digits += text[1];
      split.literals.emplace_back();
    } else {
      split.literals.back() += text[0];
    }
    text.remove_prefix(is_placeholder ? placeholder_bytes : 1);
  }
  return split;
}

}  // namespace patina
