// Keys and settings are in local storage, where a write is whole at once and seen by every tab.
#include "common/os/file_system.hpp"

#include "client/platform/web/imports.hpp"

namespace patina {

namespace fs = std::filesystem;

// The cache is a real folder, which the page keeps in IndexedDB.
fs::path user_folder(UserFolder kind) { return kind == UserFolder::cache ? "/cache" : "patina"; }

tl::expected<std::string, std::error_code> read_start_of(const fs::path& file,
                                                         std::size_t max_bytes) {
  std::string bytes(max_bytes, '\0');
  const int size = page_storage_read(file.c_str(), bytes.data(), bytes.size());
  if (size < 0) {
    return tl::unexpected(std::make_error_code(size == page_has_none
                                                   ? std::errc::no_such_file_or_directory
                                                   : std::errc::permission_denied));
  }
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

std::error_code write_atomically(const fs::path& file, std::string_view bytes, IfExists if_exists) {
  if (if_exists == IfExists::keep && may_exist(file)) return {};
  if (page_storage_write(file.c_str(), std::string(bytes).c_str()) != page_has_failed) return {};
  return std::make_error_code(std::errc::permission_denied);
}

bool may_exist(const fs::path& file) {
  return page_storage_read(file.c_str(), nullptr, 0) != page_has_none;
}

}  // namespace patina
