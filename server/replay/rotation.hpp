// The files of a recording: NAME is the one being written, and NAME.1, NAME.2 and so on are the
// earlier ones, oldest first.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "common/os/descriptor.hpp"
#include "common/result.hpp"

namespace patina {

// 0 sets no limit.
struct RotationLimits {
  std::uint64_t file_bytes = 0;
  std::uint64_t total_bytes = 0;
};

// Errors give the cause alone.
class RotatingFile {
 public:
  RotatingFile(std::filesystem::path name, RotationLimits limits)
      : name_(std::move(name)), limits_(limits) {}

  // Gives the file of that name the next number, removes the oldest beyond the limit, and begins
  // a new one.
  Result<> open_next();
  Result<> write(std::string_view bytes);
  // What has been written so far is what every file must begin with. A file may grow to twice
  // that, so that a world larger than the limit is not written over and over.
  void end_preamble() { preamble_bytes_ = written_bytes_; }
  // It is full, or another program has removed it.
  [[nodiscard]] bool needs_next() const;

 private:
  [[nodiscard]] Result<> set_aside() const;
  void remove_oldest() const;

  std::filesystem::path name_;
  RotationLimits limits_;
  Descriptor descriptor_;
  bool is_regular_ = false;
  std::uint64_t written_bytes_ = 0;
  std::optional<std::uint64_t> preamble_bytes_;
};

// The `count` files that were written just before `file`, oldest first, or none if there are fewer.
std::vector<std::filesystem::path> files_before(const std::filesystem::path& file,
                                                std::size_t count);

}  // namespace patina
