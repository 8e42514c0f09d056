#include "client/platform/system.hpp"

#include <array>
#include <cerrno>
#include <ctime>

#include <pwd.h>
#include <unistd.h>

namespace patina {

const Platform& platform() {
  static constexpr Platform facts{.without_opengl =
                                      "install a graphics driver, such as Mesa's libgl1-mesa-dri"};
  return facts;
}

std::vector<std::string> start_platform(int argc, char** argv) { return {argv, argv + argc}; }

std::error_code check_writable(const std::filesystem::path& path) {
  return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::string login_name() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : "";
}

Result<std::filesystem::path> usual_font() {
  constexpr std::array folders{
      "/usr/share/fonts/truetype/dejavu", "/usr/share/fonts/dejavu-sans-fonts",
      "/usr/share/fonts/dejavu",          "/usr/share/fonts/TTF",
      "/usr/share/fonts/truetype",        "/usr/local/share/fonts/dejavu",
  };
  for (const std::filesystem::path folder : folders) {
    std::filesystem::path file = folder / "DejaVuSans.ttf";
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(file, unreadable)) return file;
  }
  return fail("no font: install DejaVu Sans (fonts-dejavu-core), or give a file with --font");
}

Time cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds{used.tv_sec} + Time{used.tv_nsec};
}

void show_fatal_error(const std::string& /*sentence*/) {}

}  // namespace patina
