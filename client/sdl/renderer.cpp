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

// Each of these runs of members is one attribute.
static_assert(offsetof(Patch, blur) == offsetof(Patch, rounding) + 2 * sizeof(float));
static_assert(offsetof(Patch, opacity) == offsetof(Patch, color) + 3);
static_assert(offsetof(Patch, dashes) == offsetof(Patch, sweep) + sizeof(float));

}  // namespace

Result<Renderer> Renderer::create(Font font) {
  const auto floor = Program::compile(shaders::floor_vertex, shaders::floor_fragment);
  const auto solid = Program::compile(shaders::solid_vertex, shaders::solid_fragment);
  const auto surface = Program::compile(shaders::solid_vertex, shaders::surface_fragment);
  const auto shadow = Program::compile(shaders::shadow_vertex, shaders::shadow_fragment);
  const auto patch = Program::compile(shaders::patch_vertex, shaders::patch_fragment);
  const auto text = Program::compile(shaders::text_vertex, shaders::text_fragment);
  for (const auto* program : {&floor, &solid, &surface, &shadow, &patch, &text})
    PATINA_TRY(*program);
  return Renderer({*floor, *solid, *surface, *shadow, *patch}, GlyphAtlas(std::move(font), *text));
}

Renderer::Renderer(Programs programs, GlyphAtlas glyph_atlas)
    : programs_(programs),
      tiles_(square_mesh(), sizeof(glm::vec2), {{floats, 2, 0}}),
      patches_(square_mesh(), sizeof(Patch),
               {{floats, 4, offsetof(Patch, rect)},
                {floats, 3, offsetof(Patch, rounding)},
                {bytes, 4, offsetof(Patch, color)},
                {floats, 2, offsetof(Patch, sweep)}}),
      glyph_atlas_(std::move(glyph_atlas)) {
  for (const Shape shape : shapes) shapes_.push_back(batch_of(mesh_of(shape)));
  glDisable(GL_DITHER);
  // The window itself stays opaque.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

int Renderer::draw(const Frame& frame) {
  calls_ = 0;
  const Lens lens{frame.world_to_clip, to_unit(frame.sky), frame.haze_metres};
  glViewport(0, 0, frame.window.x, frame.window.y);
  glClearColor(lens.sky.r, lens.sky.g, lens.sky.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);

  // The floor hides those below it, and marks where a shadow may fall.
  glDepthRange(overlay_depths, 1);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  programs_.floor.use(lens);
  programs_.floor.set("floor_color", to_unit(palette::floor));
  tiles_.load(frame.tiles);
  calls_ += tiles_.draw();
  glDisable(GL_STENCIL_TEST);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  draw(frame.pads, lens);

  load(frame.solids);
  draw_shadows(frame.solids, lens);
  draw_solids(frame.solids, lens);
  load(frame.own_hands);
  draw_solids(frame.own_hands, lens);
  glDepthRange(0, overlay_depths);
  for (const Overlay* overlay :
       {&frame.labels, &frame.hud, &frame.windows, &frame.front, &frame.menu})
    draw(*overlay, frame.window);
  release_unused();
  return calls_;
}

void Renderer::load(const Solids& solids) {
  for (const Shape shape : shapes) shapes_[raw(shape)].load(solids.of(shape));
  for (const auto& [surface, instances] : solids.by_surface) upload(surface).batch.load(instances);
}

// A pixel is darkened once, however many shadows cover it.
void Renderer::draw_shadows(const Solids& solids, const Lens& lens) {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
  programs_.shadow.use(lens);
  glEnable(GL_CULL_FACE);
  for (const Batch& batch : shapes_) calls_ += batch.draw();
  glDisable(GL_CULL_FACE);
  for (const auto& [surface, instances] : solids.by_surface) calls_ += upload(surface).batch.draw();
  glDisable(GL_STENCIL_TEST);
}

void Renderer::draw_solids(const Solids& solids, const Lens& lens) {
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  programs_.solid.use(lens);
  for (const Batch& batch : shapes_) calls_ += batch.draw();
  glDisable(GL_CULL_FACE);
  if (!solids.by_surface.empty()) programs_.surface.use(lens);
  for (const auto& [surface, instances] : solids.by_surface) {
    const Uploaded& uploaded = upload(surface);
    glBindTexture(GL_TEXTURE_2D, uploaded.texture);
    calls_ += uploaded.batch.draw();
  }
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
}

Renderer::Uploaded& Renderer::upload(const std::shared_ptr<const Surface>& surface) {
  if (const auto known = surfaces_.find(surface); known != surfaces_.end()) return known->second;
  Uploaded& fresh = surfaces_.emplace(surface, Uploaded{batch_of(surface->mesh)}).first->second;
  glGenTextures(1, &fresh.texture);
  glBindTexture(GL_TEXTURE_2D, fresh.texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface->picture_size.x, surface->picture_size.y, 0,
               GL_RGBA, GL_UNSIGNED_BYTE, surface->picture.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return fresh;
}

void Renderer::release_unused() {
  std::erase_if(surfaces_, [](const auto& entry) {
    if (entry.first.use_count() > 1) return false;
    entry.second.batch.release();
    glDeleteTextures(1, &entry.second.texture);
    return true;
  });
}

void Renderer::draw(const std::vector<Patch>& patches, const Lens& lens) {
  programs_.patch.use(lens);
  patches_.load(patches);
  calls_ += patches_.draw();
}

void Renderer::draw(const Overlay& overlay, glm::vec2 window) {
  const glm::mat4 pixel_to_clip = glm::ortho(0.F, window.x, window.y, 0.F);
  draw(overlay.patches, {pixel_to_clip});
  load(overlay.pictures);
  draw_solids(overlay.pictures, {glm::ortho(0.F, window.x, -window.y, 0.F, -window.x, window.x)});
  calls_ += glyph_atlas_.draw(overlay.texts, pixel_to_clip);
}

}  // namespace patina
