#include "common/os/file_stamp.hpp"

#include <sys/stat.h>

namespace patina {
namespace {

FileStamp stamp_from(const struct stat& status) {
  constexpr std::int64_t per_second = 1'000'000'000;
  return {status.st_dev, status.st_ino, status.st_size,
          status.st_mtim.tv_sec * per_second + status.st_mtim.tv_nsec};
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
  struct stat status{};
  return stat(file.c_str(), &status) == 0 ? std::optional(stamp_from(status)) : std::nullopt;
}

std::optional<FileStamp> stamp_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? std::optional(stamp_from(status)) : std::nullopt;
}

bool leads_to(const std::filesystem::path& path, int descriptor) {
  const auto named = stamp_of(path);
  const auto open = stamp_of(descriptor);
  return named && open && named->is_same_file(*open);
}

}  // namespace patina
