#include "client/sdl/renderer.hpp"

#include <epoxy/gl.h>
#include <glm/ext/matrix_clip_space.hpp>

#include "client/sdl/shaders.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr auto floats = Attribute::Kind::floats;
constexpr auto bytes = Attribute::Kind::bytes;
// The HUD's pictures take the nearest depths, so they cover the world without a second clear.
constexpr double overlay_depths = 0.1;

glm::vec3 to_unit(Color color) { return glm::vec3(color.r, color.g, color.b) / 255.F; }

Batch batch_of(const Mesh& mesh) {
  constexpr std::size_t transform = offsetof(Instance, transform);
  constexpr std::size_t column = sizeof(glm::vec4);
  return {mesh,
          sizeof(Instance),
          {{floats, 4, transform},
           {floats, 4, transform + column},
           {floats, 4, transform + 2 * column},
           {floats, 4, transform + 3 * column},
           {bytes, 3, offsetof(Instance, color)},
           {bytes, 1, offsetof(Instance, glows)}}};
}

// One attribute reads these three together, and one the colour with its opacity.
static_assert(offsetof(Patch, blur) == offsetof(Patch, rounding) + 2 * sizeof(float));
static_assert(offsetof(Patch, opacity) == offsetof(Patch, color) + 3);

}  // namespace

Result<Renderer> Renderer::create(Font font) {
  const auto floor = Program::compile(shaders::floor_vertex, shaders::floor_fragment);
  const auto solid = Program::compile(shaders::solid_vertex, shaders::solid_fragment);
  const auto surface = Program::compile(shaders::solid_vertex, shaders::surface_fragment);
  const auto patch = Program::compile(shaders::patch_vertex, shaders::patch_fragment);
  const auto text = Program::compile(shaders::text_vertex, shaders::text_fragment);
  for (const auto* program : {&floor, &solid, &surface, &patch, &text}) PATINA_TRY(*program);
  return Renderer(*floor, *solid, *surface, *patch, Lettering(std::move(font), *text));
}

Renderer::Renderer(Program floor, Program solid, Program surface, Program patch,
                   Lettering lettering)
    : floor_program_(floor),
      solid_program_(solid),
      surface_program_(surface),
      patch_program_(patch),
      tiles_(square_mesh(), sizeof(glm::vec2), {{floats, 2, 0}}),
      patches_(square_mesh(), sizeof(Patch),
               {{floats, 4, offsetof(Patch, rect)},
                {floats, 3, offsetof(Patch, rounding)},
                {bytes, 4, offsetof(Patch, color)}}),
      lettering_(std::move(lettering)) {
  for (const Shape shape : shapes) shapes_.push_back(batch_of(mesh_of(shape)));
  glDisable(GL_DITHER);
  // The window itself stays opaque.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void Renderer::draw(const Frame& frame) {
  const glm::vec3 beyond = to_unit(palette::beyond_map);
  glViewport(0, 0, frame.window.x, frame.window.y);
  glClearColor(beyond.r, beyond.g, beyond.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

  // The floor hides those below it.
  glDepthRange(overlay_depths, 1);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  floor_program_.use(frame.world_to_clip);
  floor_program_.set("floor_color", to_unit(palette::floor));
  tiles_.draw(frame.tiles);
  glDisable(GL_DEPTH_TEST);

  glEnable(GL_BLEND);
  patch_program_.use(frame.world_to_clip);
  patches_.draw(frame.pads);
  patches_.draw(frame.shadows);

  draw(frame.solids, frame.world_to_clip);
  glDepthRange(0, overlay_depths);
  draw(frame.labels, frame.window);
  draw(frame.hud, frame.window);
  release_unused();
}

void Renderer::draw(const Solids& solids, const glm::mat4& to_clip) {
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  solid_program_.use(to_clip);
  for (const Shape shape : shapes) shapes_[raw(shape)].draw(solids.of(shape));
  glDisable(GL_CULL_FACE);
  if (!solids.by_surface.empty()) surface_program_.use(to_clip);
  for (const auto& [surface, instances] : solids.by_surface) draw(surface, instances);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
}

void Renderer::draw(const std::shared_ptr<const Surface>& surface,
                    const std::vector<Instance>& instances) {
  GLint before = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &before);
  if (!surfaces_.contains(surface)) {
    Uploaded& fresh = surfaces_.emplace(surface, Uploaded{batch_of(surface->mesh)}).first->second;
    glGenTextures(1, &fresh.texture);
    glBindTexture(GL_TEXTURE_2D, fresh.texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface->picture_size.x, surface->picture_size.y, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, surface->picture.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  const Uploaded& uploaded = surfaces_.at(surface);
  glBindTexture(GL_TEXTURE_2D, uploaded.texture);
  uploaded.batch.draw(instances);
  glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(before));
}

void Renderer::release_unused() {
  std::erase_if(surfaces_, [](const auto& entry) {
    if (entry.first.use_count() > 1) return false;
    entry.second.batch.release();
    glDeleteTextures(1, &entry.second.texture);
    return true;
  });
}

void Renderer::draw(const Overlay& overlay, glm::vec2 window) {
  const glm::mat4 pixel_to_clip = glm::ortho(0.F, window.x, window.y, 0.F);
  patch_program_.use(pixel_to_clip);
  patches_.draw(overlay.patches);
  draw(overlay.pictures, glm::ortho(0.F, window.x, -window.y, 0.F, -window.x, window.x));
  lettering_.draw(overlay.texts, pixel_to_clip);
}

}  // namespace patina
