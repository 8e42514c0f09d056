// A virtual X display of one test's own, with a keyboard, a mouse and a screen to read.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/e2e/screenshot.hpp"
#include "tests/process_kit/eventually.hpp"
#include "tests/process_kit/process.hpp"

namespace patina {

inline constexpr auto errors = Process::Stream::errors;

inline Launch bare_world() { return {{"--pack", "test", "--map", "empty"}}; }

class Desktop {
 public:
  explicit Desktop(glm::ivec2 size = {800, 600});
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  [[nodiscard]] glm::ivec2 size() const { return size_; }

  // patina-client on this display, as a user would start it.
  [[nodiscard]] Launch client(std::vector<std::string> arguments) const;
  // The same, with a window that fills the screen.
  [[nodiscard]] Launch player(const std::string& server, const std::string& name) const;

  // Real input events, such as {"keydown", "w"}.
  void xdotool(std::vector<std::string> arguments) const;
  // Waits after each key until the screen has changed, as typing is on only once a field has the
  // focus.
  void press_in_menu(const std::vector<std::string>& keys) const;
  void click(glm::ivec2 at) const;
  void drag(glm::ivec2 from, glm::ivec2 to) const;
  // From the game, through its menu.
  void quit_game() const { xdotool({"key", "Escape", "Up", "Return"}); }
  [[nodiscard]] Screenshot screen() const;
  [[nodiscard]] bool eventually_shows(const std::function<bool(const Screenshot&)>& expected) const;
  // Where that colour is, once it covers 100 pixels of the area. Throws if it never does.
  [[nodiscard]] Rect wait_for(Color color, Rect area) const;

 private:
  glm::ivec2 size_;
  Process xvfb_;
  std::string display_;
};

}  // namespace patina
