// A recording's file: a line that names the format, and then chunks, each compressed and checked
// alone, so that all before a cut can be read.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

inline constexpr int replay_format = 2;
inline constexpr std::size_t max_chunk_bytes = std::size_t{1024} * 1024 * 1024;

std::string replay_file_header();
// Its length, the same with every bit turned, and a zstd frame with a checksum.
std::string frame_chunk(std::string_view chunk);

class ReplayFileReader {
 public:
  static Result<ReplayFileReader> open(const std::filesystem::path& file);

  [[nodiscard]] int format() const { return format_; }
  // Nothing at the end of the file, or where a chunk is cut off by it.
  Result<std::optional<std::string>> next();

 private:
  ReplayFileReader(std::ifstream stream, int format)
      : stream_(std::move(stream)), format_(format) {}

  std::ifstream stream_;
  int format_;
};

}  // namespace patina
