#include "client/sdl/window.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>
#include <utility>
#include <vector>

#include <SDL.h>
#include <SDL_image.h>
#include <epoxy/gl.h>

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
  PATINA_TRY(window->create(title, size, 0));
  window->software_ = renders_in_software();
  if (antialias.value_or(!window->software_) && !window->create(title, size, smooth_samples)) {
    PATINA_TRY(window->create(title, size, 0));
  }
  SDL_GL_SetSwapInterval(window->software_ ? 0 : 1);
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
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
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
    return fail(
        "this display has no OpenGL 3.3 ({}): install a graphics driver, such as Mesa's "
        "libgl1-mesa-dri",
        SDL_GetError());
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
  const Owned<SDL_Surface> picture{
      SDL_CreateRGBSurfaceWithFormat(0, pixels.x, pixels.y, 24, SDL_PIXELFORMAT_RGB24),
      SDL_FreeSurface};
  if (!picture) return fail("cannot take the screenshot: {}", SDL_GetError());
  // GL's rows go from the bottom up.
  auto* row = static_cast<char*>(picture->pixels);
  for (int y = pixels.y - 1; y >= 0; --y, row += picture->pitch) {
    glReadPixels(0, y, pixels.x, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
  }

  // Through memory, because SDL_image does not report a write that fails.
  std::vector<char> png(
      static_cast<std::size_t>(picture->pitch) * static_cast<std::size_t>(pixels.y) * 2 + 4096);
  SDL_RWops* stream = SDL_RWFromMem(png.data(), static_cast<int>(png.size()));
  if (stream == nullptr) return fail("cannot take the screenshot: {}", SDL_GetError());
  const bool encoded = IMG_SavePNG_RW(picture.get(), stream, 0) == 0;
  const std::streamsize length = SDL_RWtell(stream);
  SDL_RWclose(stream);
  if (!encoded) return fail("cannot take the screenshot: {}", SDL_GetError());

  std::ofstream out(file, std::ios::binary);
  out.write(png.data(), length);
  out.close();
  if (!out) return fail("cannot write the screenshot {}: {}", file, std::strerror(errno));
  return {};
}

void Window::present() { SDL_GL_SwapWindow(window_.get()); }

}  // namespace patina
