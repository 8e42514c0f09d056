// Points, directions and angles on a floor. Lengths are metres; 0° is +x and 90° is +y.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace patina {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 v, double scale) { return {v.x * scale, v.y * scale}; }
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double distance_squared(Vec2 a, Vec2 b) { return dot(a - b, a - b); }
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }
constexpr Vec2 lerp(Vec2 from, Vec2 to, double share) { return from + (to - from) * share; }

// The same direction with length 1. Zero stays zero.
inline Vec2 normalised(Vec2 v) {
  const double size = length(v);
  return size > 0 ? Vec2{v.x / size, v.y / size} : Vec2{};
}

// `v` turned to the left by the angle that `turn`, of length 1, has from +x.
constexpr Vec2 rotated(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// A whole number of hundredths of a degree, so that it is the same on both ends of the wire.
struct Angle {
  static constexpr int full_turn = 36000;

  std::uint16_t hundredths = 0;

  static Angle from_degrees(double degrees) {
    const auto rounded = std::lround(std::fmod(degrees, 360.0) * 100);
    return {static_cast<std::uint16_t>((rounded + full_turn) % full_turn)};
  }
  static Angle toward(Vec2 direction) {
    return from_degrees(std::atan2(direction.y, direction.x) * 180 / std::numbers::pi);
  }

  [[nodiscard]] constexpr double degrees() const { return hundredths / 100.0; }
  [[nodiscard]] constexpr double radians() const { return degrees() * std::numbers::pi / 180; }
  // Exact along the axes, so that a shot along a wall stays beside it.
  [[nodiscard]] Vec2 direction() const {
    const Vec2 exact{std::cos(radians()), std::sin(radians())};
    return hundredths % (full_turn / 4) == 0 ? Vec2{std::round(exact.x), std::round(exact.y)}
                                             : exact;
  }
  [[nodiscard]] Angle turned(double left_degrees) const {
    return from_degrees(degrees() + left_degrees);
  }

  friend constexpr bool operator==(Angle, Angle) = default;
};

// Turns the short way round.
inline Angle lerp(Angle from, Angle to, double share) {
  const double turn = std::remainder(to.degrees() - from.degrees(), 360.0);
  return Angle::from_degrees(from.degrees() + turn * share);
}

}  // namespace patina
