// PNG and JPEG pictures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "common/result.hpp"

namespace patina {

struct Picture {
  static constexpr int max_side = 4096;

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba{};  // Row by row, from the top.

  [[nodiscard]] std::size_t bytes() const {
    return 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
};

// By its first bytes.
bool is_picture(std::string_view bytes);
// The error goes after "the file ".
Result<Picture> decode_picture(std::string_view bytes);

}  // namespace patina
