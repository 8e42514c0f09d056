// Who sees what. It goes by whole tiles, so that it changes only when something crosses into
// another tile, and it ignores walls and floors.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numbers>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "server/game/space/grid.hpp"

namespace patina {

// In nobody's sight.
inline constexpr Spot nowhere{-16000, -16000};

class InterestArea {
 public:
  InterestArea(Spot centre, int metres)
      : from(centre), reach_(metres + 1), limit_(squared_limit_of(metres)) {}

  // It is wider by a tile's diagonal, to cover `metres` between any points of two tiles.
  static constexpr int squared_limit_of(int metres) {
    return static_cast<int>((metres + std::numbers::sqrt2) * (metres + std::numbers::sqrt2));
  }
  [[nodiscard]] int squared_limit() const { return limit_; }
  [[nodiscard]] int squared_distance(Spot spot) const {
    const int dx = spot.x - from.x;
    const int dy = spot.y - from.y;
    return dx * dx + dy * dy;
  }

  [[nodiscard]] bool covers(Spot spot) const { return squared_distance(spot) <= limit_; }
  // The same for four at once, as bits from the lowest up.
  [[nodiscard]] unsigned covers(const std::array<Spot, 4>& spots) const {
#ifdef __SSE2__
    const auto word = [](Spot spot) { return std::bit_cast<int>(spot); };
    const __m128i gaps = _mm_sub_epi16(
        _mm_setr_epi32(word(spots[0]), word(spots[1]), word(spots[2]), word(spots[3])),
        _mm_set1_epi32(word(from)));
    const __m128i within = _mm_cmplt_epi32(_mm_madd_epi16(gaps, gaps), _mm_set1_epi32(limit_ + 1));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(within)));
#else
    unsigned bits = 0;
    for (unsigned bit = 0; bit < 4; ++bit) bits |= unsigned{covers(spots[bit])} << bit;
    return bits;
#endif
  }
  // The most tiles along one axis.
  [[nodiscard]] int reach() const { return reach_; }

  // The columns that it covers in any of these rows, as a distance from its own. Negative for none.
  [[nodiscard]] int half_width_in(int first_row, int last_row) const {
    return half_width_at(std::max({first_row - from.y, from.y - last_row, 0}));
  }
  // The same for those that it covers in all of them.
  [[nodiscard]] int half_width_throughout(int first_row, int last_row) const {
    return half_width_at(std::max(from.y - first_row, last_row - from.y));
  }

  // Along the longer axis, and no more than its reach.
  [[nodiscard]] int tiles_to(Spot spot) const {
    return std::min(std::max(std::abs(spot.x - from.x), std::abs(spot.y - from.y)), reach_);
  }
  // When not all motion fits the budget, the highest goes first. Waiting raises it without end, so
  // nothing starves.
  [[nodiscard]] float urgency(Spot spot, std::int32_t waited_ticks) const {
    return static_cast<float>(waited_ticks) / static_cast<float>(tiles_to(spot) + 2);
  }

  friend bool operator==(const InterestArea&, const InterestArea&) = default;

  Spot from;

 private:
  [[nodiscard]] int half_width_at(int dy) const {
    return dy * dy > limit_ ? -1 : static_cast<int>(std::sqrt(limit_ - dy * dy));
  }

  int reach_;
  int limit_;
};

}  // namespace patina
