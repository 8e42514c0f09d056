// The GLSL programs. They work on sRGB values as they are, so an unlit colour arrives exactly.
#pragma once

namespace patina::shaders {

inline constexpr const char* floor_vertex = R"(
uniform vec3 floor_color;
layout(location = 0) in vec3 corner;
layout(location = 2) in vec2 tile;
out vec2 within;
flat out vec3 color;
out vec4 haze;

void main() {
  within = corner.xy - 0.5;
  color = floor_color * (1.0 + 0.025 * mod(tile.x + tile.y, 2.0));
  gl_Position = to_clip * vec4(tile + corner.xy, 0.0, 1.0);
  haze = vec4(sky, haze_at(gl_Position));
})";

inline constexpr const char* floor_fragment = R"(
in vec2 within;
flat in vec3 color;
in vec4 haze;
out vec4 pixel;

void main() {
  float line = max(max(abs(within.x), abs(within.y)) - 0.47, 0.0) / 0.03;
  // Lines fade before they grow too thin to draw.
  line *= clamp(2.0 - 25.0 * max(fwidth(within.x), fwidth(within.y)), 0.0, 1.0);
  pixel = vec4(mix(color * (1.0 - 0.09 * line), haze.rgb, haze.a), 1.0);
})";

inline constexpr const char* solid_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4 transform;
layout(location = 6) in vec3 own_color;
layout(location = 7) in float glows;
layout(location = 8) in vec2 own_texel;
out vec3 color;
out vec2 texel;
out vec4 haze;

void main() {
  // The axes are at right angles, so this stands in for the inverse transpose.
  mat3 axes = mat3(transform);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  vec3 facing = normalize(axes * (normal / max(squares, 1e-12)));
  float sun = max(dot(facing, normalize(vec3(-0.45, -0.4, 0.8))), 0.0);
  float light = 0.58 + 0.1 * facing.z + 0.45 * sun;
  color = own_color * (glows > 0.0 ? 1.0 : light);
  texel = own_texel;
  gl_Position = to_clip * (transform * vec4(position, 1.0));
  haze = vec4(sky, haze_at(gl_Position));
})";

// Lays a solid flat on the floor, away from the sun.
inline constexpr const char* shadow_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 2) in mat4 transform;
layout(location = 7) in float glows;
out float depth;

void main() {
  vec3 point = (transform * vec4(position, 1.0)).xyz;
  gl_Position = to_clip * vec4(point.xy + vec2(0.5, 0.36) * max(point.z, 0.0), 0.0, 1.0);
  depth = 0.3 * (1.0 - haze_at(gl_Position));
  if (glows > 0.0 || transform[3].z < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
})";

inline constexpr const char* shadow_fragment = R"(
in float depth;
out vec4 pixel;

void main() { pixel = vec4(0.02, 0.05, 0.1, depth); })";

inline constexpr const char* solid_fragment = R"(
in vec3 color;
in vec4 haze;
out vec4 pixel;

void main() { pixel = vec4(mix(color, haze.rgb, haze.a), 1.0); })";

inline constexpr const char* surface_fragment = R"(
uniform sampler2D picture;
in vec3 color;
in vec2 texel;
in vec4 haze;
out vec4 pixel;
void main() {
  vec4 paint = texture(picture, texel);
  if (paint.a < 0.5) discard;
  pixel = vec4(mix(color * paint.rgb, haze.rgb, haze.a), 1.0);
})";

inline constexpr const char* patch_vertex = R"(
layout(location = 0) in vec3 corner;
layout(location = 2) in vec4 rect;
layout(location = 3) in vec3 own_edge;  // Rounding, outline and blur.
layout(location = 4) in vec4 own_color;
layout(location = 5) in vec2 own_arc;  // Sweep and dashes.
out vec2 from_centre;
flat out vec2 arc;
flat out vec2 half_size;
flat out vec3 edge;
flat out vec4 color;

void main() {
  half_size = (rect.zw - rect.xy) / 2.0;
  from_centre = (corner.xy * 2.0 - 1.0) * half_size;
  edge = vec3(min(own_edge.x, min(half_size.x, half_size.y)), own_edge.yz);
  arc = own_arc;
  gl_Position = to_clip * vec4(mix(rect.xy, rect.zw, corner.xy), 0.0, 1.0);
  color = vec4(own_color.rgb, own_color.a * (1.0 - haze_at(gl_Position)));
})";

inline constexpr const char* patch_fragment = R"(
in vec2 from_centre;
flat in vec2 arc;
flat in vec2 half_size;
flat in vec3 edge;
flat in vec4 color;
out vec4 pixel;

void main() {
  vec2 beyond = abs(from_centre) - half_size + edge.x;
  float inside = edge.x - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
  float fade = max(edge.z, max(fwidth(from_centre.x), fwidth(from_centre.y)));
  float cover = clamp(inside / fade, 0.0, 1.0);
  if (edge.y > 0.0) cover -= clamp((inside - edge.y) / fade, 0.0, 1.0);
  if (arc.x < 1.0 || arc.y > 0.0) {
    float turn = fract(atan(from_centre.x, from_centre.y) / 6.2831853);
    if (turn > arc.x) cover *= 0.22;
    if (fract(turn * arc.y) > 0.55) cover = 0.0;
  }
  pixel = vec4(color.rgb, color.a * cover);
})";

inline constexpr const char* text_vertex = R"(
uniform sampler2D atlas;
layout(location = 0) in vec3 corner;
layout(location = 2) in vec4 rect;
layout(location = 3) in vec2 source;
layout(location = 4) in vec3 own_color;
out vec2 place;
flat out vec3 color;

void main() {
  vec2 across = (rect.zw - rect.xy) * corner.xy;
  place = (source + across) / vec2(textureSize(atlas, 0));
  color = own_color;
  gl_Position = to_clip * vec4(rect.xy + across, 0.0, 1.0);
})";

inline constexpr const char* text_fragment = R"(
uniform sampler2D atlas;
in vec2 place;
flat in vec3 color;
out vec4 pixel;

void main() { pixel = vec4(color, texture(atlas, place).r); })";

}  // namespace patina::shaders
