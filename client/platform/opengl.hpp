// OpenGL 3.3, or in a browser OpenGL ES 3.0, and the little that differs between them.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

namespace patina::opengl {

#ifdef __EMSCRIPTEN__

inline constexpr bool is_embedded = true;
inline constexpr const char* shader_header =
    "#version 300 es\nprecision highp float;\nprecision highp int;\n";
inline void set_depth_range(float from, float to) { glDepthRangef(from, to); }
inline void let_shaders_size_points() {}

#else

inline constexpr bool is_embedded = false;
inline constexpr const char* shader_header = "#version 330 core\n";
inline void set_depth_range(float from, float to) { glDepthRange(from, to); }
inline void let_shaders_size_points() { glEnable(GL_PROGRAM_POINT_SIZE); }

#endif

}  // namespace patina::opengl
