#include "client/platform/system.hpp"

#include <array>
#include <cerrno>
#include <cstdio>

#include <SDL_filesystem.h>
#include <SDL_hints.h>
#include <SDL_main.h>
#include <SDL_messagebox.h>
#include <io.h>
#include <winsock2.h>
// It needs the one above.
#include <shellapi.h>

#include "client/platform/hosted_server.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

// A path converts between UTF-16 and UTF-8.
std::string narrow(const wchar_t* text) { return fs::path(text).string(); }

bool has_standard_error() {
  return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
}

// A program with a window has no console of its own, so it borrows that of whoever started it.
void attach_console() {
  const bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
  const bool has_errors = has_standard_error();
  if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
    if (!has_output) std::ignore = std::freopen("CONOUT$", "w", stdout);
    if (!has_errors) std::ignore = std::freopen("CONOUT$", "w", stderr);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

}  // namespace

const Platform& platform() {
  static constexpr Platform facts{
      .why_it_cannot_host = "Hosting needs Linux. Windows can only join.",
      .without_opengl = "install the driver from your graphics card's maker"};
  return facts;
}

std::vector<std::string> start_platform(int /*argc*/, char** /*argv*/) {
  attach_console();
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  WSADATA sockets;
  WSAStartup(MAKEWORD(2, 2), &sockets);

  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  arguments.reserve(static_cast<std::size_t>(count));
  for (int at = 0; at < count; ++at) arguments.push_back(narrow(words[at]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::error_code check_writable(const fs::path& path) {
  return {_waccess(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::string login_name() {
  std::array<wchar_t, 257> name{};
  DWORD size = name.size();
  return GetUserNameW(name.data(), &size) != 0 ? narrow(name.data()) : "";
}

Result<fs::path> usual_font() {
  char* folder = SDL_GetBasePath();
  fs::path file = path_from_utf8(folder != nullptr ? folder : "") / "DejaVuSans.ttf";
  SDL_free(folder);
  std::error_code unreadable;
  if (fs::is_regular_file(file, unreadable)) return file;
  return fail(
      "DejaVuSans.ttf is not beside the program: extract the whole zip, and start it there");
}

Time cpu_time() {
  FILETIME unused;
  FILETIME kernel{};
  FILETIME user{};
  GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
  const auto time_of = [](FILETIME time) {
    return Time{100} * (std::int64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime);
  };
  return time_of(kernel) + time_of(user);
}

void show_fatal_error(const std::string& sentence) {
  if (!has_standard_error())
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Patina", sentence.c_str(), nullptr);
}

Result<std::unique_ptr<HostedServer>> HostedServer::start(const Options& /*options*/) {
  return fail("{}", platform().why_it_cannot_host);
}

}  // namespace patina
