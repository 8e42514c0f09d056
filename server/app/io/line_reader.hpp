// Lines from a file descriptor, however they were saved or typed.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

namespace patina {

class LineReader {
 public:
  // A longer line is cut to one byte more, so that it can still be told from one that fits.
  LineReader(int descriptor, std::size_t max_line_bytes)
      : descriptor_(descriptor), max_line_bytes_(max_line_bytes) {}

  // Waits for the next line that is not empty, and gives it without its line end or a byte order
  // mark. Nothing at the end of the input.
  std::optional<std::string> next();

 private:
  bool refill();

  int descriptor_;
  std::size_t max_line_bytes_;
  std::array<char, 4096> block_{};
  std::size_t taken_ = 0;
  std::size_t filled_ = 0;
  bool ended_ = false;
};

}  // namespace patina
