// Puts the game's texts into the player's language. The server sends every translation and knows no
// player's language, so none can change a game.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/widget.hpp"

namespace patina {

class Translator {
 public:
  // It changes nothing.
  Translator() = default;
  // `languages` are such as "de" or "pt_BR", the best first. A text that the first lacks is looked
  // for in the next. "en" ends the list, unless the game has a translation into it.
  Translator(std::span<const Translation> translations, std::span<const std::string> languages);

  // The text itself if it has no translation.
  [[nodiscard]] std::string translate(std::string_view text) const;
  void translate(Widget& root) const;
  void translate(Catalog& catalog) const;

 private:
  // A text with placeholders.
  struct Pattern {
    std::vector<std::string> literals{};  // Around and between them.
    std::string digits{};                 // Of each.
    std::string translation{};
    std::size_t literal_bytes = 0;
  };

  void add(const Translation& translation);
  [[nodiscard]] std::string_view exact(std::string_view text) const;

  std::map<std::string, std::string, std::less<>> texts_;
  std::vector<Pattern> patterns_;  // The most specific first.
};

}  // namespace patina
