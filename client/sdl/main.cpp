// patina-client: reads the command line, and plays.
#include <charconv>
#include <cstdlib>
#include <filesystem>

#include <CLI/CLI.hpp>

#include "client/platform/system.hpp"
#include "client/sdl/play.hpp"
#include "client/sdl/window.hpp"
#include "common/text.hpp"
#include "proto/wire/control.hpp"

namespace patina {
namespace {

constexpr int usage_error = 2;
constexpr int max_after_seconds = 86400;

constexpr const char* footer =
    R"(With no server, --name or --screenshot, a start screen asks.

Keys, by their place on a QWERTY keyboard. The settings can change them.
  WASD or arrows  move        mouse  aim         left button or space  use
  R               reload      Q      drop        E                     interact
  1-9 or wheel    select      hold Q throw       V                     first person
  Enter           chat        Tab    scores      Esc                   menu
  I               inventory)";

std::string name_fault(const std::string& name) {
  const Result<> checked = check_name(name);
  return checked ? "" : checked.error();
}

std::string password_fault(const std::string& password) {
  const Result<> checked = check_password(password);
  return checked ? "" : checked.error();
}

// Found now, and not after the wait.
std::string screenshot_fault(const std::string& file) {
  if (file.empty()) return "the file name is empty";
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::absolute(path_from_utf8(file), ignored);
  if (std::filesystem::is_directory(path, ignored)) return file + " is a folder";
  const std::error_code error =
      check_writable(std::filesystem::exists(path, ignored) ? path : path.parent_path());
  return error ? fmt::format("cannot write {}: {}", file, error.message()) : "";
}

auto number_up_to(int most, const char* what) {
  return [most, what](const std::string& text) -> std::string {
    double number = 0;
    if (CLI::detail::lexical_cast(text, number) && number >= 0 && number <= most) return "";
    return fmt::format("'{}' is not a {} from 0 to {}", text, what, most);
  };
}

void read_size(const std::string& text, PlayOptions& options) {
  const char* end = text.data() + text.size();
  glm::ivec2 size{};
  const char* rest = std::from_chars(text.data(), end, size.x).ptr;
  if (rest != end && (*rest == 'x' || *rest == 'X')) {
    rest = std::from_chars(rest + 1, end, size.y).ptr;
  }
  const glm::ivec2 least = Window::min_size;
  const glm::ivec2 most = Window::max_size;
  if (rest != end || size.x < least.x || size.y < least.y || size.x > most.x || size.y > most.y) {
    throw CLI::ValidationError("--size", fmt::format("'{}' is not a size from {}x{} to {}x{}", text,
                                                     least.x, least.y, most.x, most.y));
  }
  options.width = size.x;
  options.height = size.y;
}

bool play(const PlayOptions& options) {
  const auto opened = Play::open(options);
  return opened && opened->run();
}

int run(const std::vector<std::string>& arguments) {
  PlayOptions options;

  CLI::App app("Joins a Patina server and shows the game in a window.", "patina-client");
  app.set_version_flag("--version", "patina-client " PATINA_VERSION);
  app.footer(footer);
  app.get_formatter()->column_width(26);
  app.add_option("server", options.server, "Where to join (default: 127.0.0.1:7777)")
      ->option_text("HOST[:PORT]");
  app.add_option("--name", options.name,
                 "Which of your players to be (default: the one on the start screen)")
      ->option_text("NAME")
      ->check(name_fault);
  app.add_option("--password", options.password, "If the server has one (also PATINA_PASSWORD)")
      ->option_text("TEXT")
      ->envname("PATINA_PASSWORD")
      ->check(password_fault);
  app.add_flag("--trust-new-key", options.trust_new_key,
               "Accept that the server's key has changed, and remember the new one");
  bool key_only = false;
  app.add_flag("--print-key", key_only, "Print this player's public key, then quit");
  app.add_option_function<std::string>(
         "--size", [&](const std::string& text) { read_size(text, options); },
         "Of the window, in pixels (default: 1280x720)")
      ->option_text("WIDTHxHEIGHT");
  app.add_flag("--fullscreen", options.fullscreen, "Fill the screen");
  app.add_option_function<std::string>(
         "--antialias", [&](const std::string& choice) { options.antialias = choice == "on"; },
         "Smooth edges (default: on with a graphics card)")
      ->option_text("on|off")
      ->transform(CLI::IsMember({"on", "off"}, CLI::ignore_case));
  app.add_option("--font", options.font, "A TrueType or OpenType font (default: DejaVu Sans)")
      ->option_text("FILE");
  app.add_option("--cache", options.cache,
                 "Where to keep servers' models and sounds (default: the user's cache)")
      ->option_text("DIR");
  bool stays_quiet = false;
  app.add_flag("--no-lan", stays_quiet, "Do not look for servers on the local network")
      ->envname("PATINA_NO_LAN");
  double delay_ms = 0;
  app.add_option("--delay", delay_ms, "Add this to the round trip, to try a slow network")
      ->option_text("MS")
      ->check(number_up_to(NetworkConditions::max_delay_ms, "number of milliseconds"));
  double loss_percent = 0;
  app.add_option("--loss", loss_percent, "Drop this share of inputs and of deltas")
      ->option_text("PERCENT")
      ->check(number_up_to(NetworkConditions::max_loss_percent, "percentage"));
  app.add_flag("--stats", options.stats, "At the end, print what the frames cost, as JSON");
  auto* screenshot =
      app.add_option("--screenshot", options.screenshot, "Save a picture of the game, then quit")
          ->option_text("FILE.png")
          ->check(screenshot_fault);
  app.add_option("--after", options.after_seconds, "From joining to the screenshot (default: 1)")
      ->option_text("SECONDS")
      ->check(number_up_to(max_after_seconds, "number of seconds"))
      ->needs(screenshot);
  try {
    // It takes them from the back.
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : usage_error;
  }
  options.network_conditions = {std::chrono::microseconds{std::lround(delay_ms * 1000)},
                                loss_percent / 100};
  options.searches_nearby = !stays_quiet;
  const bool done = key_only ? print_key(options) : play(options);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) {
  try {
    return patina::run(patina::start_platform(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "patina-client: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
