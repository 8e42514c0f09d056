// The window and its OpenGL 3.3 context. Every GL object lives until this is destroyed.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <glm/vec2.hpp>

#include "client/sdl/owned.hpp"
#include "common/result.hpp"

struct SDL_Window;

namespace patina {

class Window {
 public:
  static constexpr glm::ivec2 min_size{480, 360};
  static constexpr glm::ivec2 max_size{7680, 4320};

  // Unless told, it anti-aliases on a graphics card only: in software that more than doubles the
  // cost of a frame.
  static Result<std::unique_ptr<Window>> open(const std::string& title, glm::ivec2 size,
                                              std::optional<bool> antialias);

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // In pixels.
  [[nodiscard]] glm::ivec2 size() const;
  // Above 1 on a dense display, where the system counts sizes and the mouse in points.
  [[nodiscard]] float pixels_per_point() const;
  [[nodiscard]] bool visible() const;
  // Whether the processor does the drawing, as with Mesa's llvmpipe.
  [[nodiscard]] bool software() const { return software_; }

  void set_title(const std::string& title);
  // At the desktop's own resolution.
  void set_fullscreen(bool on);

  // Saves what has been drawn and not yet presented.
  [[nodiscard]] Result<> save_png(const std::string& file) const;
  void present();

 private:
  Window() = default;

  Result<> create(const std::string& title, glm::ivec2 size, int samples);

  Owned<SDL_Window> window_{nullptr, nullptr};
  Owned<void> context_{nullptr, nullptr};
  bool software_ = false;
  bool fullscreen_ = false;
};

}  // namespace patina
