// What the client needs of the system that it runs on, besides files and the network. The folders
// beside this define it for each platform.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/result.hpp"
#include "common/tick.hpp"

namespace patina {

struct Platform {
  // A page has one server and one thread, cannot quit, and has its frames paced for it.
  bool is_page = false;
  const char* why_it_cannot_host = nullptr;
  const char* without_opengl = "";  // Advice.
};

const Platform& platform();

// Once, before all else. Gives the program's arguments in UTF-8, with its name first.
std::vector<std::string> start_platform(int argc, char** argv);

// On Windows, a path that is made straight from a string misreads all but ASCII.
inline std::filesystem::path path_from_utf8(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}
// Not in a browser. Of a file or a folder that exists.
std::error_code check_writable(const std::filesystem::path& path);

// Empty if there is none.
std::string login_name();
// DejaVu Sans.
Result<std::filesystem::path> usual_font();
// Of the calling thread.
Time cpu_time();
// For a failure that leaves no window to show it, where nobody reads standard error.
void show_fatal_error(const std::string& sentence);

// Where the player cannot reach the file itself: hands it over, or asks for one to take its place.
void export_key_file(const std::filesystem::path& file);
void import_key_file(const std::filesystem::path& file);

}  // namespace patina
