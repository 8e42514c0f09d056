#include "client/sdl/window.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>
#include <utility>
#include <vector>

#include <SDL.h>
#include <stb_image_write.h>

#include "client/platform/opengl.hpp"
#include "client/platform/system.hpp"

namespace patina {
namespace {

constexpr int smooth_samples = 4;

Result<> start_video() {
  constexpr const char* advice = "run it in a desktop session, or set DISPLAY";
  // A game that is left running must not keep the screen awake, nor switch off the compositor.
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("no display ({}): {}", SDL_GetError(), advice);
  // Without a display SDL settles for a driver that shows nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") &&
      SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
    return fail("no display: {}", advice);
  }
  // Keys are controls, so an input method must not take them.
  SDL_StopTextInput();
  return {};
}

bool renders_in_software() {
  const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name != nullptr &&
         (std::strstr(name, "llvmpipe") != nullptr || std::strstr(name, "softpipe") != nullptr);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, glm::ivec2 size,
                                             std::optional<bool> antialias) {
  std::unique_ptr<Window> window(new Window);
  PATINA_TRY(start_video());
  if (!antialias) {
    PATINA_TRY(window->create(title, size, 0));
    antialias = !renders_in_software();
  }
  const bool is_smooth = *antialias && window->create(title, size, smooth_samples);
  if (!is_smooth && !window->context_) PATINA_TRY(window->create(title, size, 0));
  window->software_ = renders_in_software();
  if (!platform().is_page) SDL_GL_SetSwapInterval(window->software_ ? 0 : 1);
  SDL_SetWindowMinimumSize(window->window_.get(), min_size.x, min_size.y);
  SDL_SetCursor(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR));
  SDL_ShowWindow(window->window_.get());
  return window;
}

Window::~Window() {
  context_.reset();
  window_.reset();
  SDL_Quit();
}

Result<> Window::create(const std::string& title, glm::ivec2 size, int samples) {
  context_.reset();
  window_.reset();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, opengl::is_embedded ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, opengl::is_embedded
                                                       ? SDL_GL_CONTEXT_PROFILE_ES
                                                       : SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);

  window_ = {
      SDL_CreateWindow(
          title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN),
      SDL_DestroyWindow};
  if (window_) context_ = {SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext};
  if (!context_) {
    return fail("this display has no OpenGL 3.3 ({}): {}", SDL_GetError(),
                platform().without_opengl);
  }
  return {};
}

glm::ivec2 Window::size() const {
  glm::ivec2 pixels{};
  SDL_GL_GetDrawableSize(window_.get(), &pixels.x, &pixels.y);
  return pixels;
}

float Window::pixels_per_point() const {
  int points = 1;
  SDL_GetWindowSize(window_.get(), &points, nullptr);
  return static_cast<float>(size().x) / static_cast<float>(std::max(points, 1));
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::set_fullscreen(bool on) {
  if (std::exchange(fullscreen_, on) == on) return;
  SDL_SetWindowFullscreen(window_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool Window::visible() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

Result<> Window::save_png(const std::string& file) const {
  const glm::ivec2 pixels = size();
  const int row_bytes = 3 * pixels.x;
  std::vector<char> rgb(static_cast<std::size_t>(row_bytes) * static_cast<std::size_t>(pixels.y));
  // GL's rows go from the bottom up.
  char* row = rgb.data();
  for (int y = pixels.y - 1; y >= 0; --y, row += row_bytes)
    glReadPixels(0, y, pixels.x, 1, GL_RGB, GL_UNSIGNED_BYTE, row);

  std::ofstream out(path_from_utf8(file), std::ios::binary);
  const auto write = [](void* stream, void* bytes, int size) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(write, &out, pixels.x, pixels.y, 3, rgb.data(), row_bytes) == 0)
    return fail("cannot take the screenshot: out of memory");
  out.close();
  if (!out) return fail("cannot write the screenshot {}: {}", file, std::strerror(errno));
  return {};
}

void Window::present() { SDL_GL_SwapWindow(window_.get()); }

}  // namespace patina
