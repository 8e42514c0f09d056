#include "client/sdl/gl.hpp"

#include <array>

#include <epoxy/gl.h>

namespace patina {
namespace {

using Log = std::array<char, 1024>;

constexpr const char* vertex_prelude = R"(
uniform mat4 to_clip;
uniform vec3 sky;
uniform float haze_a_metre;
float haze_at(vec4 clip) { return smoothstep(0.4, 1.0, clip.w * haze_a_metre * 1.25); }
)";

Result<> attach(GLuint program, GLenum visible, const char* source) {
  const GLuint shader = glCreateShader(visible);
  const std::array<const char*, 3> parts{"#version 330 core\n",
                                         visible == GL_VERTEX_SHADER ? vertex_prelude : "", source};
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
  const bool bytes = attribute.kind == Attribute::Kind::bytes;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into the buffer as a pointer.
  const auto* offset = reinterpret_cast<const void*>(attribute.offset);
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, attribute.count, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                        bytes ? GL_TRUE : GL_FALSE, static_cast<GLsizei>(stride), offset);
}

}  // namespace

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
  return program;
}

void Program::use(const Lens& lens) const {
  glUseProgram(id_);
  glUniformMatrix4fv(glGetUniformLocation(id_, "to_clip"), 1, GL_FALSE, &lens.to_clip[0][0]);
  set("sky", lens.sky);
  glUniform1f(glGetUniformLocation(id_, "haze_a_metre"),
              lens.haze_metres > 0 ? 1 / lens.haze_metres : 0);
}

void Program::set(const char* uniform, glm::vec3 value) const {
  glUniform3f(glGetUniformLocation(id_, uniform), value.x, value.y, value.z);
}

Batch::Batch(const Mesh& mesh, std::size_t instance_bytes,
             std::initializer_list<Attribute> attributes)
    : corners_(static_cast<int>(mesh.corners.size())) {
  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  mesh_ = {fill_new_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.corners),
           fill_new_buffer(GL_ARRAY_BUFFER, mesh.vertices)};
  describe(8, {Attribute::Kind::floats, 2, offsetof(Vertex, texel)}, sizeof(Vertex));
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
  glDrawElementsInstanced(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr, count_);
  return 1;
}

}  // namespace patina
