// The GLSL programs. They work on sRGB values as they are, so an unlit colour arrives exactly.
#pragma once

namespace patina::shaders {

inline constexpr const char* vertex_prelude = R"(
uniform mat4 to_clip;
uniform vec4 sky;  // Its last part is the haze for each metre from the eye.
uniform highp sampler2D joints;
float haze_at(vec4 clip) { return smoothstep(0.4, 1.0, clip.w * sky.w * 1.25); }

mat4 joint(float number) {
  ivec2 at = ivec2(int(number) % 256 * 4, int(number) / 256);
  return mat4(texelFetch(joints, at, 0), texelFetch(joints, at + ivec2(1, 0), 0),
              texelFetch(joints, at + ivec2(2, 0), 0), texelFetch(joints, at + ivec2(3, 0), 0));
}

mat4 skin(vec4 numbers, vec4 weights) {
  mat4 sum = joint(numbers.x) * weights.x;
  for (int next = 1; next < 4 && weights[next] > 0.0; ++next) sum += joint(numbers[next]) * weights[next];
  return sum;
}

// The axes are at right angles, so this stands in for the inverse transpose.
vec3 turned(vec3 normal, mat4 transform) {
  mat3 axes = mat3(transform);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  return normalize(axes * (normal / max(squares, 1e-12)));
}
)";

inline constexpr const char* fragment_prelude = R"(
uniform vec4 sky;
uniform vec3 ambient;
uniform vec3 fog_color;
uniform vec4 fog;  // Its centre, its start and its end. All 0 for none.
uniform sampler2D light_map;
uniform vec3 light_area;  // Its origin, and its share for each metre. All 0 for none.

float shade_of(vec3 facing) {
  return 0.58 + 0.1 * facing.z + 0.45 * max(dot(facing, normalize(vec3(-0.45, -0.4, 0.8))), 0.0);
}

float brightest(vec3 color) { return max(max(color.r, color.g), color.b); }

// A surface takes the light of the ground in front of it. Lights add less the brighter the day is.
vec3 light_at(vec3 point, vec2 facing, float shade) {
  if (light_area.z == 0.0 || point.z < -0.6) return ambient * shade;
  vec2 place = (point.xy + 0.3 * facing - light_area.xy) * light_area.z;
  vec3 added = 2.0 * textureLod(light_map, place, 0.0).rgb;
  return (ambient + added / max(brightest(added), 1.0) * (1.3 - brightest(ambient))) * shade;
}

float fog_at(vec2 point) {
  return fog.w > 0.0 ? smoothstep(fog.z, fog.w, distance(point, fog.xy)) : 0.0;
}

// `point.w` is its haze.
vec3 fogged(vec3 color, vec4 point) {
  return mix(mix(color, fog_color, fog_at(point.xy)), sky.rgb, point.w);
}
)";

inline constexpr const char* floor_vertex = R"(
uniform vec3 floor_color;
layout(location = 0) in vec3 corner;
layout(location = 2) in vec2 tile;
out vec2 within;
flat out vec3 color;
out vec4 point;

void main() {
  within = corner.xy - 0.5;
  color = floor_color * (1.0 + 0.025 * mod(tile.x + tile.y, 2.0));
  gl_Position = to_clip * vec4(tile + corner.xy, 0.0, 1.0);
  point = vec4(tile + corner.xy, 0.0, haze_at(gl_Position));
})";

inline constexpr const char* floor_fragment = R"(
in vec2 within;
flat in vec3 color;
in vec4 point;
out vec4 pixel;

void main() {
  float line = max(max(abs(within.x), abs(within.y)) - 0.47, 0.0) / 0.03;
  // Lines fade before they grow too thin to draw.
  line *= clamp(2.0 - 25.0 * max(fwidth(within.x), fwidth(within.y)), 0.0, 1.0);
  pixel = vec4(fogged(color * (1.0 - 0.09 * line) * light_at(point.xyz, vec2(0.0), 1.0), point), 1.0);
})";

inline constexpr const char* solid_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4 transform;
layout(location = 6) in vec3 own_color;
layout(location = 7) in float glows;
flat out vec4 color;
out vec3 facing;
out vec4 point;

void main() {
  facing = turned(normal, transform);
  color = vec4(own_color, glows);
  point = transform * vec4(position, 1.0);
  gl_Position = to_clip * point;
  point.w = haze_at(gl_Position);
})";

inline constexpr const char* solid_fragment = R"(
flat in vec4 color;
in vec3 facing;
in vec4 point;
out vec4 pixel;

void main() {
  vec3 light = color.a > 0.0 ? vec3(1.0) : light_at(point.xyz, facing.xy, shade_of(facing));
  pixel = vec4(fogged(color.rgb * light, point), 1.0);
})";

// Squares stand in for linear light, in which colours blend and add.
inline constexpr const char* surface_vertex = R"(
uniform vec4 surface;  // Its opacity, its cutoff, whether it is lit, and whether it is skinned.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4 transform;
layout(location = 6) in vec3 own_color;
layout(location = 8) in float first_joint;
layout(location = 9) in vec4 own_texels;
layout(location = 10) in vec4 vertex_color;
layout(location = 11) in vec4 joint_numbers;
layout(location = 12) in vec4 weights;
out vec4 linear_color;
out vec4 texels;
out vec3 facing;
out vec4 point;

void main() {
  mat4 place = surface.w > 0.0 ? transform * skin(first_joint + joint_numbers, weights) : transform;
  vec3 color = own_color * vertex_color.rgb;
  facing = turned(normal, place);
  linear_color = vec4(color * color, vertex_color.a * surface.x);
  texels = own_texels;
  point = vec4((place * vec4(position, 1.0)).xyz, 1.0);
  gl_Position = to_clip * point;
  gl_PointSize = 3.0;
  point.w = haze_at(gl_Position);
})";

inline constexpr const char* surface_fragment = R"(
uniform vec4 surface;
uniform vec4 emission;  // Its last part says whether there is any.
uniform sampler2D picture;
uniform sampler2D emission_picture;
in vec4 linear_color;
in vec4 texels;
in vec3 facing;
in vec4 point;
out vec4 pixel;

void main() {
  vec4 paint = texture(picture, texels.xy) * vec4(sqrt(max(linear_color.rgb, 0.0)), linear_color.a);
  if (surface.z > 0.0) {
    vec3 outward = normalize(gl_FrontFacing ? facing : -facing);
    paint.rgb *= light_at(point.xyz, outward.xy, shade_of(outward));
  }
  if (emission.w > 0.0) {
    vec3 glow = emission.rgb * texture(emission_picture, texels.zw).rgb;
    paint.rgb = min(sqrt(paint.rgb * paint.rgb + glow * glow), 1.0);
  }
  if (paint.a < surface.y) discard;
  pixel = vec4(fogged(paint.rgb, point), paint.a);
})";

// Lays a solid flat on the floor, away from the sun.
inline constexpr const char* shadow_vertex = R"(
uniform vec4 surface;
layout(location = 0) in vec3 position;
layout(location = 2) in mat4 transform;
layout(location = 7) in float glows;
layout(location = 8) in float first_joint;
layout(location = 11) in vec4 joint_numbers;
layout(location = 12) in vec4 weights;
out vec3 spot;

void main() {
  mat4 place = surface.w > 0.0 ? transform * skin(first_joint + joint_numbers, weights) : transform;
  vec3 point = (place * vec4(position, 1.0)).xyz;
  spot.xy = point.xy + vec2(0.5, 0.36) * max(point.z, 0.0);
  gl_Position = to_clip * vec4(spot.xy, 0.0, 1.0);
  spot.z = 0.3 * (1.0 - haze_at(gl_Position));
  if (glows > 0.0 || transform[3].z < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
})";

inline constexpr const char* shadow_fragment = R"(
in vec3 spot;
out vec4 pixel;

void main() { pixel = vec4(0.02, 0.05, 0.1, spot.z * ambient.g * (1.0 - fog_at(spot.xy))); })";

// These two add one light to the light map, at half its strength. Places count from its origin.
inline constexpr const char* light_vertex = R"(
uniform vec3 area;  // Its origin and its side.
layout(location = 0) in vec3 corner;
layout(location = 2) in vec4 own_light;  // Its place and its radius.
layout(location = 3) in vec3 own_color;
flat out vec3 light;
flat out vec3 color;
out vec2 place;

void main() {
  light = vec3(own_light.xy - area.xy, own_light.w);
  color = own_color;
  place = light.xy + (corner.xy * 2.0 - 1.0) * light.z;
  gl_Position = vec4(place / area.z * 2.0 - 1.0, 0.0, 1.0);
})";

inline constexpr const char* light_fragment = R"(
uniform sampler2D picture;  // The tiles that stop light.
flat in vec3 light;
flat in vec3 color;
in vec2 place;
out vec4 pixel;

bool stops(vec2 tile) {
  return textureLod(picture, (tile + 0.5) / vec2(textureSize(picture, 0)), 0.0).r > 0.5;
}

// It goes from tile to tile. The light's own does not count.
bool reaches(vec2 from) {
  vec2 tile = floor(from);
  vec2 way = light.xy - from;
  vec2 stride = vec2(way.x < 0.0 ? -1.0 : 1.0, way.y < 0.0 ? -1.0 : 1.0);
  vec2 span = 1.0 / max(abs(way), 1e-6);
  vec2 next = abs(tile + max(stride, 0.0) - from) * span;
  for (int left = int(dot(abs(floor(light.xy) - tile), vec2(1.0))); left > 0; --left) {
    if (stops(tile)) return false;
    vec2 axis = next.x < next.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    tile += stride * axis;
    next += span * axis;
  }
  return true;
}

void main() {
  float strength = smoothstep(0.0, 1.0, 1.0 - distance(place, light.xy) / light.z);
  if (strength == 0.0) discard;
  // A wall is lit if its nearest side is. Elsewhere, three rays soften the edge of a shadow.
  vec2 tile = floor(place);
  vec2 aside = 0.1 * normalize(vec2(place.y - light.y, light.x - place.x) + 1e-6);
  if (stops(tile)) {
    strength *= float(reaches(clamp(light.xy, tile - 0.05, tile + 1.05)));
  } else {
    strength *= (float(reaches(place)) + float(reaches(place + aside)) + float(reaches(place - aside))) / 3.0;
  }
  pixel = vec4(color * strength / 2.0, 1.0);
})";

inline constexpr const char* patch_vertex = R"(
layout(location = 0) in vec3 corner;
layout(location = 2) in vec4 rect;
layout(location = 3) in vec3 own_edge;  // Rounding, outline and blur.
layout(location = 4) in vec4 own_color;
layout(location = 5) in vec2 own_arc;  // Sweep and dashes.
out vec2 from_centre;
out vec2 point;
flat out vec2 arc;
flat out vec2 half_size;
flat out vec3 edge;
flat out vec4 color;

void main() {
  half_size = (rect.zw - rect.xy) / 2.0;
  from_centre = (corner.xy * 2.0 - 1.0) * half_size;
  edge = vec3(min(own_edge.x, min(half_size.x, half_size.y)), own_edge.yz);
  arc = own_arc;
  point = mix(rect.xy, rect.zw, corner.xy);
  gl_Position = to_clip * vec4(point, 0.0, 1.0);
  color = vec4(own_color.rgb, own_color.a * (1.0 - haze_at(gl_Position)));
})";

inline constexpr const char* patch_fragment = R"(
in vec2 from_centre;
in vec2 point;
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
  vec3 light = min(light_at(vec3(point, 0.0), vec2(0.0), 1.0), 1.0);
  pixel = vec4(color.rgb * light, color.a * cover * (1.0 - fog_at(point)));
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
