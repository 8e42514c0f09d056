#include "tests/e2e/desktop.hpp"

#include <csignal>
#include <stdexcept>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include "client/sdl/owned.hpp"

namespace patina {

Desktop::Desktop(glm::ivec2 size)
    : size_(size),
      xvfb_({{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen",
              "0", fmt::format("{}x{}x24", size.x, size.y)}}),
      display_(":" + xvfb_.read_line(Process::Stream::output)) {}

Desktop::~Desktop() {
  // Asked to stop, it removes its socket.
  xvfb_.signal(SIGTERM);
  eventually([this] { return !xvfb_.running(); });
}

Launch Desktop::client(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), program_path("patina-client"));
  // Mesa's driver is unloaded before a sanitizer looks for leaks, so all that it kept would count.
  return {std::move(arguments),
          {{"DISPLAY", display_},
           {"SDL_VIDEODRIVER", "x11"},
           {"PATINA_NO_LAN", "1"},
           {"LSAN_OPTIONS", "detect_leaks=0"}}};
}

Launch Desktop::player(const std::string& server, const std::string& name) const {
  return client({server, "--name", name, "--size", fmt::format("{}x{}", size_.x, size_.y)});
}

void Desktop::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const Outcome outcome = run({std::move(arguments), {{"DISPLAY", display_}}});
  if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.errors);
}

void Desktop::press_in_menu(const std::vector<std::string>& keys) const {
  for (const std::string& key : keys) {
    const Screenshot before = screen();
    xdotool({"key", key});
    if (!eventually_shows([&](const Screenshot& now) { return now.pixels != before.pixels; }))
      throw std::runtime_error(key + " changed nothing");
  }
}

void Desktop::click(glm::ivec2 at) const {
  xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", "1"});
}

void Desktop::drag(glm::ivec2 from, glm::ivec2 to) const {
  xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", "1",
           "mousemove", std::to_string(to.x), std::to_string(to.y), "mouseup", "1"});
}

Screenshot Desktop::screen() const {
  const Owned<Display> display{XOpenDisplay(display_.c_str()),
                               [](Display* open) { XCloseDisplay(open); }};
  if (!display) throw std::runtime_error("cannot open display " + display_);
  const Owned<XImage> image{XGetImage(display.get(), XDefaultRootWindow(display.get()), 0, 0,
                                      static_cast<unsigned>(size_.x),
                                      static_cast<unsigned>(size_.y), XAllPlanes(), ZPixmap),
                            [](XImage* taken) { XDestroyImage(taken); }};
  if (!image) throw std::runtime_error("cannot read display " + display_);

  Screenshot picture{size_};
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      const unsigned long rgb = XGetPixel(image.get(), x, y);
      picture.pixels.push_back({static_cast<std::uint8_t>(rgb >> 16U),
                                static_cast<std::uint8_t>(rgb >> 8U),
                                static_cast<std::uint8_t>(rgb)});
    }
  }
  return picture;
}

bool Desktop::eventually_shows(const std::function<bool(const Screenshot&)>& expected) const {
  return eventually([&] { return expected(screen()); });
}

Rect Desktop::wait_for(Color color, Rect area) const {
  std::optional<Rect> found;
  const bool shows = eventually_shows([&](const Screenshot& now) {
    found = now.find(area, color);
    return now.count(area, color) >= 100;
  });
  if (!shows || !found)
    throw std::runtime_error(
        fmt::format("#{:02x}{:02x}{:02x} never showed", color.r, color.g, color.b));
  return *found;
}

}  // namespace patina
