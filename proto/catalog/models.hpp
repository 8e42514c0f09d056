// The part of the catalog that describes models, their files and the views that are made of them.
// Lengths are metres; +x is forward, +y left and +z up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/bundle.hpp"
#include "proto/catalog/asset_hash.hpp"

namespace patina {

// sRGB.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  // These two convert from and to 0xRRGGBB.
  static constexpr Color from_rgb(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }
  [[nodiscard]] constexpr std::uint32_t to_rgb() const {
    return std::uint32_t{r} << 16U | std::uint32_t{g} << 8U | b;
  }

  friend bool operator==(Color, Color) = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
};

// A cylinder lies along z, and a cone points to +z.
enum class Shape : std::uint8_t { box, sphere, cylinder, cone };

// While its entity walks, a solid swings so far about a point. Opposite signs are out of step.
struct Stride {
  Vec3 pivot{};
  float degrees = 0;
};

struct Solid {
  Shape shape = Shape::box;
  Vec3 size{1, 1, 1};  // Of its bounding box, before turning.
  Vec3 offset{};       // Of its centre.
  Vec3 turn{};         // Degrees about x, then y, then z.
  Color color{};
  bool glows = false;  // Light and shade leave its colour alone.
  Stride stride{};
};

enum class AssetId : std::uint32_t {};
enum class SoundId : std::uint32_t {};

// A file that a client may fetch.
struct Asset {
  static constexpr std::size_t max_bytes = std::size_t{16} * 1024 * 1024;
  static constexpr std::size_t max_total_bytes = std::size_t{256} * 1024 * 1024;
  static constexpr std::size_t max_count = 4096;

  std::string name{};  // pack/path. Never a path on the client.
  AssetHash hash{};
  std::size_t size = 0;
};

// True while an entity's value under `key` is from `min` to `max`.
struct Gate {
  Key key{};
  double min = 0;
  double max = 0;

  [[nodiscard]] bool open(const Bundle& state) const {
    const double value = state.number(key);
    return value >= min && value <= max;
  }
};

// It shines as far as its radius, on its own floor, and not through walls.
struct PointLight {
  static constexpr float max_radius = 32;
  static constexpr float max_intensity = 4;

  float radius = 0;
  Color color{};
  float intensity = 1;
  float flicker = 0;  // The share of the intensity by which it wavers.
  Vec3 offset{};
};

// The roles of clips and joints that the client itself knows.
namespace rig_roles {
inline constexpr std::string_view idle = "idle";
inline constexpr std::string_view walk = "walk";
inline constexpr std::string_view run = "run";
inline constexpr std::string_view death = "death";
inline constexpr std::string_view hand = "hand";
inline constexpr std::string_view upper_body = "upper_body";
}  // namespace rig_roles

// When one of a file's animations plays.
struct ClipBinding {
  static constexpr std::size_t max_count = 64;

  std::string role{};
  std::string name{};          // In the file.
  Key cue{};                   // It plays once for each of these.
  std::optional<Gate> when{};  // It takes the place of standing and walking while this is open.
  float speed = 1;
  bool loops = true;  // Or else it stays at its end.
};

// Where on a file's skeleton the hand is, the upper body starts, or an equipment slot is.
struct JointBinding {
  static constexpr std::size_t max_count = 64;

  std::string role{};
  std::string name{};  // Of a node in the file.
  Vec3 offset{};
  Vec3 turn{};
};

enum class ModelId : std::uint32_t {};

struct Model {
  static constexpr std::size_t max_listed_nodes = 256;

  std::string name;
  std::vector<Solid> solids;
  std::optional<AssetId> asset{};  // glTF, or a picture that lies flat.
  // Names of the file's nodes, each with all that is below it.
  std::vector<std::string> only{};
  std::vector<std::string> hidden{};
  std::vector<ClipBinding> clips{};
  std::vector<JointBinding> joints{};
  std::optional<PointLight> light{};
};

// A model, scaled, then turned, then offset.
struct Piece {
  ModelId model{};
  Vec3 offset{};
  Vec3 turn{};
  float scale = 1;
  std::optional<Gate> when{};
};

// The look of a type in one location.
using View = std::vector<Piece>;

}  // namespace patina
