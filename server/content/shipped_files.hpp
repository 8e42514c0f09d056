// Where the files are that are installed with the server.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace patina {

// Found from the program's own path, so that an installation can be moved.
inline std::filesystem::path shipped_folder(std::string_view name) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
         "share/patina" / name;
}

}  // namespace patina
