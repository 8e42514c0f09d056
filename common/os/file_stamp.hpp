// What `stat` says of a file, to notice that another program has removed, replaced or changed it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace patina {

struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t bytes = 0;
  std::int64_t modified_nanoseconds = 0;

  [[nodiscard]] bool is_same_file(const FileStamp& other) const {
    return device == other.device && inode == other.inode;
  }
  bool operator==(const FileStamp&) const = default;
};

// Follows links, and opens nothing. None if there is no such file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& file);
std::optional<FileStamp> stamp_of(int descriptor);

// Whether that path still leads to the open file.
bool leads_to(const std::filesystem::path& path, int descriptor);

}  // namespace patina
