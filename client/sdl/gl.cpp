#include "client/sdl/gl.hpp"

#include <array>

#include "client/platform/opengl.hpp"
#include "client/sdl/shaders.hpp"

namespace patina {
namespace {

using Log = std::array<char, 1024>;

Result<> attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  const std::array<const char*, 3> parts{
      opengl::shader_header,
      stage == GL_VERTEX_SHADER ? shaders::vertex_prelude : shaders::fragment_prelude, source};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    return fail("the graphics driver refuses a shader: {}", log.data());
  }
  glAttachShader(program, shader);
  return {};
}

GLuint bind_new_buffer(GLenum target) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  return buffer;
}

template <class T>
GLuint fill_new_buffer(GLenum target, const std::vector<T>& values) {
  const GLuint buffer = bind_new_buffer(target);
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STATIC_DRAW);
  return buffer;
}

void describe(GLuint location, const Attribute& attribute, std::size_t stride) {
  constexpr std::array<GLenum, 4> types{GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT,
                                        GL_UNSIGNED_SHORT};
  const bool is_share =
      attribute.kind == Attribute::Kind::bytes || attribute.kind == Attribute::Kind::shorts;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into the buffer as a pointer.
  const auto* offset = reinterpret_cast<const void*>(attribute.offset);
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, attribute.count, types[raw(attribute.kind)],
                        is_share ? GL_TRUE : GL_FALSE, static_cast<GLsizei>(stride), offset);
}

}  // namespace

void bind_texture(TextureUnit unit, unsigned texture) {
  glActiveTexture(GL_TEXTURE0 + raw(unit));
  glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(GL_TEXTURE0);
}

unsigned make_texture(bool is_smooth) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum filter : std::array<GLenum, 2>{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, is_smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum side : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, side, GL_CLAMP_TO_EDGE);
  return texture;
}

Result<Program> Program::compile(const char* vertex, const char* fragment) {
  Program program;
  program.id_ = glCreateProgram();
  PATINA_TRY(attach(program.id_, GL_VERTEX_SHADER, vertex));
  PATINA_TRY(attach(program.id_, GL_FRAGMENT_SHADER, fragment));
  glLinkProgram(program.id_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    Log log{};
    glGetProgramInfoLog(program.id_, log.size(), nullptr, log.data());
    return fail("the graphics driver refuses a shader: {}", log.data());
  }
  glUseProgram(program.id_);
  GLint unit = 0;
  for (const char* sampler : {"picture", "emission_picture", "joints", "light_map"})
    glUniform1i(glGetUniformLocation(program.id_, sampler), unit++);
  return program;
}

void Program::use(const Lens& lens) const {
  glUseProgram(id_);
  glUniformMatrix4fv(glGetUniformLocation(id_, "to_clip"), 1, GL_FALSE, &lens.to_clip[0][0]);
  set("sky", glm::vec4(lens.sky, lens.haze_metres > 0 ? 1 / lens.haze_metres : 0));
  set("ambient", lens.atmosphere.ambient);
  set("fog_color", lens.atmosphere.fog_color);
  set("fog", lens.atmosphere.fog_metres.x < Fog::max_metres / 2
                 ? glm::vec4(lens.atmosphere.centre, lens.atmosphere.fog_metres)
                 : glm::vec4());
  set("light_area", glm::vec3(lens.light_origin.value_or(glm::vec2()),
                              lens.light_origin ? 1.F / Occluders::side : 0));
}

void Program::set(const char* uniform, glm::vec3 value) const {
  glUniform3f(glGetUniformLocation(id_, uniform), value.x, value.y, value.z);
}

void Program::set(const char* uniform, glm::vec4 value) const {
  glUniform4f(glGetUniformLocation(id_, uniform), value.x, value.y, value.z, value.w);
}

Batch::Batch(const Mesh& mesh, std::size_t instance_bytes,
             std::initializer_list<Attribute> attributes)
    : topology_(mesh.topology), corners_(static_cast<int>(mesh.corners.size())) {
  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  mesh_ = {fill_new_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.corners),
           fill_new_buffer(GL_ARRAY_BUFFER, mesh.vertices)};
  static_assert(offsetof(Vertex, emission_texel) == offsetof(Vertex, texel) + sizeof(glm::vec2));
  describe(9, {Attribute::Kind::floats, 4, offsetof(Vertex, texel)}, sizeof(Vertex));
  describe(10, {Attribute::Kind::bytes, 4, offsetof(Vertex, color)}, sizeof(Vertex));
  describe(11, {Attribute::Kind::whole_shorts, 4, offsetof(Vertex, joints)}, sizeof(Vertex));
  describe(12, {Attribute::Kind::shorts, 4, offsetof(Vertex, weights)}, sizeof(Vertex));
  describe(0, {Attribute::Kind::floats, 3, offsetof(Vertex, position)}, sizeof(Vertex));
  describe(1, {Attribute::Kind::floats, 3, offsetof(Vertex, normal)}, sizeof(Vertex));

  instances_ = bind_new_buffer(GL_ARRAY_BUFFER);
  GLuint location = 2;
  for (const Attribute& attribute : attributes) {
    describe(location, attribute, instance_bytes);
    glVertexAttribDivisor(location++, 1);
  }
}

void Batch::release() const {
  glDeleteVertexArrays(1, &layout_);
  glDeleteBuffers(2, mesh_.data());
  glDeleteBuffers(1, &instances_);
}

void Batch::load(const void* instances, std::size_t count, std::size_t instance_bytes) {
  count_ = static_cast<int>(count);
  if (count == 0) return;
  glBindBuffer(GL_ARRAY_BUFFER, instances_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * instance_bytes), instances,
               GL_STREAM_DRAW);
}

int Batch::draw() const {
  if (count_ == 0) return 0;
  glBindVertexArray(layout_);
  constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
  glDrawElementsInstanced(modes[raw(topology_)], corners_, GL_UNSIGNED_INT, nullptr, count_);
  return 1;
}

}  // namespace patina
