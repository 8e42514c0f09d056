#include "client/sdl/light_map.hpp"

#include "client/platform/opengl.hpp"

namespace patina {
namespace {

constexpr int pixels_a_metre = 6;
constexpr int side = Occluders::side * pixels_a_metre;

static_assert(offsetof(PlacedLight, radius) == sizeof(glm::vec3));

}  // namespace

LightMap::LightMap(Program program)
    : program_(program),
      lights_(square_mesh(), sizeof(PlacedLight),
              {{Attribute::Kind::floats, 4, 0},
               {Attribute::Kind::floats, 3, offsetof(PlacedLight, color)}}),
      occluders_(make_texture(false)),
      texture_(make_texture(true)) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

int LightMap::draw(const std::vector<PlacedLight>& lights, const Occluders& occluders) {
  bind_texture(TextureUnit::light_map, 0);
  bind_texture(TextureUnit::picture, occluders_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Occluders::side, Occluders::side, 0, GL_RED,
               GL_UNSIGNED_BYTE, occluders.tiles.data());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, side, side);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  program_.use({});
  program_.set("area", glm::vec3(occluders.origin, Occluders::side));
  lights_.load(lights);
  const int calls = lights_.draw();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  bind_texture(TextureUnit::light_map, texture_);
  return calls;
}

}  // namespace patina
