// Reads the values that models, types, tiles and maps all use to say how something looks.
#pragma once

#include <functional>

#include "server/content/content.hpp"

namespace patina {

inline constexpr Range model_offsets{-100, 100};
inline constexpr Range model_sizes{0.001, 100};
inline constexpr Range model_turns{-360, 360};
inline constexpr PointLight usual_light{.radius = 6, .color = {255, 240, 200}};

float read_float(const Reader& reader, Range range, std::optional<double> fallback = {});
// A list of three numbers, or the fallback if there is no value.
Vec3 read_vec3(const Reader& reader, Range range, Vec3 fallback = {});
std::optional<PointLight> read_light(const Reader& reader);
ModelId read_model_id(const Content& content, const Reader& reader);
std::optional<SoundId> read_sound_id(const Content& content, const Reader& reader);

// A model's name, a piece, or a list of those. Without `read_gate`, no piece may have a `when`.
View read_view(const Content& content, const Reader& reader,
               const std::function<Gate(const Reader&)>& read_gate = {});

}  // namespace patina
