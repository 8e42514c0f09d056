#include "client/sdl/solid_renderer.hpp"

#include <algorithm>

#include "client/platform/opengl.hpp"

namespace patina {
namespace {

// As the shaders have it.
constexpr std::size_t joints_a_row = 256;
constexpr std::size_t max_joint_rows = 2048;

Batch batch_of(const Mesh& mesh) {
  constexpr auto floats = Attribute::Kind::floats;
  constexpr auto bytes = Attribute::Kind::bytes;
  constexpr std::size_t transform = offsetof(Instance, transform);
  constexpr std::size_t column = sizeof(glm::vec4);
  return {mesh,
          sizeof(Instance),
          {{floats, 4, transform},
           {floats, 4, transform + column},
           {floats, 4, transform + 2 * column},
           {floats, 4, transform + 3 * column},
           {bytes, 3, offsetof(Instance, color)},
           {bytes, 1, offsetof(Instance, glows)},
           {floats, 1, offsetof(Instance, first_joint)}}};
}

GLuint upload(const Picture& picture) {
  const GLuint texture = make_texture(true);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

GLuint make_sampler(const Texture& texture) {
  constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  GLuint sampler = 0;
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[raw(texture.across)]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[raw(texture.down)]);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.is_smooth ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      texture.is_smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
  return sampler;
}

glm::vec4 settings_of(const Surface& surface) {
  const Material& material = surface.material;
  const float cutoff = material.alpha == Material::Alpha::mask ? material.cutoff : 0;
  return {material.opacity, cutoff, !material.is_unlit, surface.is_skinned};
}

}  // namespace

SolidRenderer::SolidRenderer(Programs programs)
    : programs_(programs),
      white_(std::make_shared<const Picture>(Picture{1, 1, {255, 255, 255, 255}})),
      joints_(make_texture(false)) {
  for (const Shape shape : shapes) shapes_.push_back(batch_of(mesh_of(shape)));
  opengl::let_shaders_size_points();
}

void SolidRenderer::load_joints(const std::vector<glm::mat4>& joints) {
  if (joints.empty()) return;
  const std::size_t count = std::min(joints.size(), joints_a_row * max_joint_rows);
  const auto rows = static_cast<GLsizei>(count / joints_a_row);
  const auto rest = static_cast<GLsizei>(count % joints_a_row);
  constexpr auto width = static_cast<GLsizei>(4 * joints_a_row);
  bind_texture(TextureUnit::picture, joints_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, rows + (rest > 0 ? 1 : 0), 0, GL_RGBA, GL_FLOAT,
               nullptr);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RGBA, GL_FLOAT, joints.data());
  if (rest > 0)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, 4 * rest, 1, GL_RGBA, GL_FLOAT,
                    &joints[count - count % joints_a_row]);
  bind_texture(TextureUnit::joints, joints_);
}

void SolidRenderer::load(const Solids& solids, const Lens& lens) {
  for (const Shape shape : shapes) shapes_[raw(shape)].load(solids.of(shape));
  load_joints(solids.joints);
  opaque_.clear();
  blending_.clear();
  for (const auto& [surface, instances] : solids.by_surface) {
    if (instances.empty()) continue;
    auto known = meshes_.find(surface);
    if (known == meshes_.end()) known = meshes_.emplace(surface, batch_of(surface->mesh)).first;
    if (surface->material.alpha != Material::Alpha::blend) {
      known->second.load(instances);
      opaque_.push_back({surface.get(), &known->second});
      continue;
    }
    const auto depth_of = [&lens,
                           centre = glm::vec4(surface->centre, 1)](const Instance& instance) {
      const float depth = (lens.to_clip * (instance.transform * centre)).z;
      return std::isnan(depth) ? 0 : depth;
    };
    std::vector<Instance> sorted = instances;
    std::ranges::sort(sorted, std::greater{}, depth_of);
    known->second.load(sorted);
    blending_.push_back({surface.get(), &known->second, depth_of(sorted.front())});
  }
  std::ranges::sort(blending_, std::greater{}, &Loaded::depth);
}

void SolidRenderer::bind(TextureUnit unit, const Texture& texture) {
  const auto [picture, is_new] = textures_.try_emplace(texture.picture ? texture.picture : white_);
  if (is_new) picture->second = upload(*picture->first);
  unsigned& sampler =
      samplers_[{raw(texture.across), raw(texture.down), texture.is_smooth ? 1 : 0}];
  if (sampler == 0) sampler = make_sampler(texture);
  bind_texture(unit, picture->second);
  glBindSampler(raw(unit), sampler);
}

int SolidRenderer::draw(const Loaded& loaded) {
  const Material& material = loaded.surface->material;
  // An upload takes the first unit, so that is bound last.
  bind(TextureUnit::emission_picture, material.emission_texture);
  bind(TextureUnit::picture, material.texture);
  programs_.surface.set("surface", settings_of(*loaded.surface));
  programs_.surface.set("emission", glm::vec4(material.emission, material.emission != glm::vec3()));
  material.is_double_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
  return loaded.batch->draw();
}

int SolidRenderer::draw(const Lens& lens) {
  int calls = 0;
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  programs_.solid.use(lens);
  for (const Batch& batch : shapes_) calls += batch.draw();
  programs_.surface.use(lens);
  // The window itself stays opaque.
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  for (const Loaded& loaded : opaque_) calls += draw(loaded);
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  for (const Loaded& loaded : blending_) calls += draw(loaded);
  glDepthMask(GL_TRUE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glBindSampler(raw(TextureUnit::picture), 0);
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
  return calls;
}

int SolidRenderer::draw_shadows(const Lens& lens) {
  int calls = 0;
  programs_.shadow.use(lens);
  programs_.shadow.set("surface", glm::vec4());
  glEnable(GL_CULL_FACE);
  for (const Batch& batch : shapes_) calls += batch.draw();
  glDisable(GL_CULL_FACE);
  for (const Loaded& loaded : opaque_) {
    programs_.shadow.set("surface", settings_of(*loaded.surface));
    calls += loaded.batch->draw();
  }
  return calls;
}

void SolidRenderer::release_unused() {
  std::erase_if(meshes_, [](const auto& entry) {
    const bool is_unused = entry.first.use_count() == 1;
    if (is_unused) entry.second.release();
    return is_unused;
  });
  std::erase_if(textures_, [](const auto& entry) {
    const bool is_unused = entry.first.use_count() == 1;
    if (is_unused) glDeleteTextures(1, &entry.second);
    return is_unused;
  });
}

}  // namespace patina
