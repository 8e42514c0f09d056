// Pixels from a screen or a file, and what a person would call their colours.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "client/view/frame.hpp"

namespace patina {

inline constexpr Color rust{115, 56, 20};

// Rust's hue, in any light.
bool is_brown(Color color);

struct Screenshot {
  glm::ivec2 size{};
  std::vector<Color> pixels{};  // Row by row from the top.

  [[nodiscard]] int count(Rect area, const std::function<bool(Color)>& matches) const;
  [[nodiscard]] int count(Rect area, Color exactly) const;
  // The smallest rectangle round the pixels of that colour, if there are any.
  [[nodiscard]] std::optional<Rect> find(Rect area, Color exactly) const;
  [[nodiscard]] Rect whole() const { return {{}, size}; }
};

// A panel in the middle, with a title.
bool shows_menu(const Screenshot& screen);

// Throws if the file is not a PNG.
Screenshot read_png(const std::filesystem::path& file);

}  // namespace patina
