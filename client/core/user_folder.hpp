// Where a user's clients keep their files.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace patina {

// "patina" in the folder that an XDG variable names, or else in `usual` below HOME. Empty if
// neither is an absolute path.
inline std::filesystem::path user_folder(const char* variable, const char* usual) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "patina";
  if (home != nullptr && *home == '/') return std::filesystem::path(home) / usual / "patina";
  return {};
}

inline std::filesystem::path usual_cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache");
}
inline std::filesystem::path usual_config_folder() {
  return user_folder("XDG_CONFIG_HOME", ".config");
}
inline std::filesystem::path usual_data_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share");
}

}  // namespace patina
