#include "common/os/file_system.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

#include "common/os/descriptor.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

int rename_unless_taken(const char* from, const char* to) {
  int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  // Network file systems lack that flag, and some local ones lack links.
  if (result != 0 && (errno == EINVAL || errno == ENOSYS)) result = link(from, to);
  return result != 0 && errno == EEXIST ? 0 : result;
}

// In the folder that an XDG variable names, or else in `usual` below HOME.
fs::path xdg_folder(const char* variable, const char* usual) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  if (chosen != nullptr && *chosen == '/') return fs::path(chosen) / "patina";
  if (home != nullptr && *home == '/') return fs::path(home) / usual / "patina";
  return {};
}

}  // namespace

fs::path user_folder(UserFolder kind) {
  if (kind == UserFolder::cache) return xdg_folder("XDG_CACHE_HOME", ".cache");
  if (kind == UserFolder::config) return xdg_folder("XDG_CONFIG_HOME", ".config");
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

tl::expected<std::string, std::error_code> read_start_of(const fs::path& file,
                                                         std::size_t max_bytes) {
  // Without waiting, in case it is a pipe.
  const Descriptor source(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (source.number() < 0) return tl::unexpected(last_error());
  std::string bytes;
  std::array<char, 4096> block{};
  while (const ssize_t count = read(source.number(), block.data(),
                                    std::min(block.size(), max_bytes - bytes.size()))) {
    if (count < 0) return tl::unexpected(last_error());
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

std::error_code write_atomically(const fs::path& file, std::string_view bytes, IfExists if_exists) {
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return error;

  std::string draft = folder / ".draft-XXXXXX";
  const Descriptor written(mkostemp(draft.data(), O_CLOEXEC));
  if (written.number() < 0) return last_error();
  const bool placed =
      write_all(written.number(), bytes) && fsync(written.number()) == 0 &&
      (if_exists == IfExists::replace ? std::rename(draft.c_str(), file.c_str())
                                      : rename_unless_taken(draft.c_str(), file.c_str())) == 0;
  if (!placed) error = last_error();
  unlink(draft.c_str());
  if (placed) fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).number());
  return error;
}

bool may_exist(const fs::path& file) {
  std::error_code ignored;
  return fs::symlink_status(file, ignored).type() != fs::file_type::not_found;
}

}  // namespace patina
