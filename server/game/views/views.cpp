#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::size_t max_pieces = 64;

}  // namespace

float read_float(const Reader& reader, Range range, std::optional<double> fallback) {
  return static_cast<float>(reader.number(range, fallback));
}

Vec3 read_vec3(const Reader& reader, Range range, Vec3 fallback) {
  if (!reader) return fallback;
  const auto parts = reader.tuple(3);
  return {read_float(parts[0], range), read_float(parts[1], range), read_float(parts[2], range)};
}

std::optional<PointLight> read_light(const Reader& reader) {
  if (!reader) return std::nullopt;
  return PointLight{read_float(reader["radius"], {0, PointLight::max_radius}, usual_light.radius),
                    reader["color"].color(usual_light.color),
                    read_float(reader["intensity"], {0, PointLight::max_intensity}, 1),
                    read_float(reader["flicker"], {0, 1}, 0),
                    read_vec3(reader["offset"], model_offsets)};
}

ModelId read_model_id(const Content& content, const Reader& reader) {
  return static_cast<ModelId>(reader.reference(content.directory("model")).value_or(0));
}

std::optional<SoundId> read_sound_id(const Content& content, const Reader& reader) {
  if (!reader) return std::nullopt;
  return static_cast<SoundId>(reader.reference(content.directory("sound")).value_or(0));
}

View read_view(const Content& content, const Reader& reader,
               const std::function<Gate(const Reader&)>& read_gate) {
  if (!reader) return {};
  View view;
  for (const Reader& piece : reader.one_or_list(max_pieces)) {
    if (piece.is_text()) {
      view.push_back({read_model_id(content, piece)});
      continue;
    }
    view.push_back(
        {read_model_id(content, piece["model"]), read_vec3(piece["offset"], model_offsets),
         read_vec3(piece["turn"], model_turns), read_float(piece["scale"], model_sizes, 1)});
    if (read_gate && piece["when"]) view.back().when = read_gate(piece["when"]);
  }
  return view;
}

}  // namespace patina
