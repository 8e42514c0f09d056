// Seeded random numbers and hashing that give the same values on every platform, which the
// standard library's distributions and hashes do not promise.
#pragma once

#include <cstdint>
#include <string_view>

namespace patina {

// The SplitMix64 finaliser: every bit of the input affects every bit of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15ULL;

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return scramble(hash * 31 + golden_step + scramble(value));
}

constexpr std::uint64_t mix(std::uint64_t hash, std::string_view text) {
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  return mix(hash, text.size());
}

class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr std::uint64_t next() { return scramble(state_ += golden_step); }
  // From 0 up to, but not including, `count`.
  constexpr std::uint64_t below(std::uint64_t count) { return next() % count; }
  constexpr double between(double low, double high) {
    return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
  }
  constexpr bool chance(double probability) { return between(0, 1) < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace patina
