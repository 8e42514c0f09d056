#include "client/sdl/renderer.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "client/platform/opengl.hpp"
#include "client/sdl/shaders.hpp"
#include "client/view/palette.hpp"

namespace patina {
namespace {

constexpr auto as_floats = Attribute::Kind::floats;
constexpr auto as_bytes = Attribute::Kind::bytes;
// The HUD's pictures take the nearest depths, so they cover the world without a second clear.
constexpr float overlay_depths = 0.1F;
// With less ambient light, the sun's shadows would not show.
constexpr float least_sunlight = 0.3F;

// Each of these runs of members is one attribute.
static_assert(offsetof(Patch, blur) == offsetof(Patch, rounding) + 2 * sizeof(float));
static_assert(offsetof(Patch, opacity) == offsetof(Patch, color) + 3);
static_assert(offsetof(Patch, dashes) == offsetof(Patch, sweep) + sizeof(float));

}  // namespace

Result<Renderer> Renderer::create(Font font) {
  const auto floor = Program::compile(shaders::floor_vertex, shaders::floor_fragment);
  const auto solid = Program::compile(shaders::solid_vertex, shaders::solid_fragment);
  const auto surface = Program::compile(shaders::surface_vertex, shaders::surface_fragment);
  const auto shadow = Program::compile(shaders::shadow_vertex, shaders::shadow_fragment);
  const auto patch = Program::compile(shaders::patch_vertex, shaders::patch_fragment);
  const auto text = Program::compile(shaders::text_vertex, shaders::text_fragment);
  const auto light = Program::compile(shaders::light_vertex, shaders::light_fragment);
  for (const auto* program : {&floor, &solid, &surface, &shadow, &patch, &text, &light})
    PATINA_TRY(*program);
  return Renderer({*floor, *patch}, SolidRenderer({*solid, *surface, *shadow}), LightMap(*light),
                  GlyphAtlas(std::move(font), *text));
}

Renderer::Renderer(Programs programs, SolidRenderer solids, LightMap light_map,
                   GlyphAtlas glyph_atlas)
    : programs_(programs),
      tiles_(square_mesh(), sizeof(glm::vec2), {{as_floats, 2, 0}}),
      patches_(square_mesh(), sizeof(Patch),
               {{as_floats, 4, offsetof(Patch, rect)},
                {as_floats, 3, offsetof(Patch, rounding)},
                {as_bytes, 4, offsetof(Patch, color)},
                {as_floats, 2, offsetof(Patch, sweep)}}),
      solids_(std::move(solids)),
      light_map_(light_map),
      glyph_atlas_(std::move(glyph_atlas)) {
  glDisable(GL_DITHER);
}

int Renderer::draw(const Frame& frame) {
  calls_ = 0;
  Lens lens{frame.world_to_clip, to_unit(frame.sky), frame.haze_metres, frame.atmosphere};
  if (!frame.solids.lights.empty()) {
    calls_ += light_map_.draw(frame.solids.lights, frame.occluders);
    lens.light_origin = frame.occluders.origin;
  }
  // The window itself stays opaque.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glViewport(0, 0, frame.window.x, frame.window.y);
  glClearColor(lens.sky.r, lens.sky.g, lens.sky.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  opengl::set_depth_range(overlay_depths, 1);
  draw_ground(frame, lens);
  draw(frame.pads, lens);

  solids_.load(frame.solids, lens);
  if (frame.atmosphere.ambient.g >= least_sunlight) draw_shadows(lens);
  calls_ += solids_.draw(lens);
  solids_.load(frame.own_hands, lens);
  calls_ += solids_.draw(lens);
  opengl::set_depth_range(0, overlay_depths);
  for (const Overlay* overlay :
       {&frame.labels, &frame.hud, &frame.windows, &frame.front, &frame.menu})
    draw(*overlay, frame.window);
  solids_.release_unused();
  return calls_;
}

// It hides the floors below it, and marks where a shadow may fall.
void Renderer::draw_ground(const Frame& frame, const Lens& lens) {
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  programs_.floor.use(lens);
  programs_.floor.set("floor_color", to_unit(palette::floor));
  tiles_.load(frame.tiles);
  calls_ += tiles_.draw();
  solids_.load(frame.ground, lens);
  calls_ += solids_.draw(lens);
  glDisable(GL_STENCIL_TEST);
}

// A pixel is darkened once, however many shadows cover it.
void Renderer::draw_shadows(const Lens& lens) {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
  calls_ += solids_.draw_shadows(lens);
  glDisable(GL_STENCIL_TEST);
}

void Renderer::draw(const std::vector<Patch>& patches, const Lens& lens) {
  programs_.patch.use(lens);
  patches_.load(patches);
  calls_ += patches_.draw();
}

void Renderer::draw(const Overlay& overlay, glm::vec2 window) {
  const glm::mat4 pixel_to_clip = glm::ortho(0.F, window.x, window.y, 0.F);
  draw(overlay.patches, {pixel_to_clip});
  const Lens from_above{glm::ortho(0.F, window.x, -window.y, 0.F, -window.x, window.x)};
  solids_.load(overlay.pictures, from_above);
  calls_ += solids_.draw(from_above);
  calls_ += glyph_atlas_.draw(overlay.texts, pixel_to_clip);
}

}  // namespace patina
