// One tick's notices, sorted so that each client finds those near it without reading the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "server/replication/horizon.hpp"

namespace patina {

template <class Entry>
class Noticeboard {
 public:
  void clear() { pinned_.clear(); }
  void pin(Spot spot, const Entry& entry) {
    pinned_.push_back({sort_key(spot.y / band_tiles, spot.x), entry});
  }
  // After the last `pin`.
  void sort() { std::ranges::sort(pinned_, {}, &Pinned::key); }

  // Each that is pinned up to `reach` tiles from `centre` along both axes, and some others.
  template <class Visit>
  void each_near(Spot centre, int reach, const Visit& visit) const {
    const int left = std::max(centre.x - reach, 0);
    auto next = pinned_.begin();
    for (int band = std::max(centre.y - reach, 0) / band_tiles;
         band <= (centre.y + reach) / band_tiles; ++band) {
      const std::uint32_t last = sort_key(band, centre.x + reach);
      next = std::ranges::lower_bound(next, pinned_.end(), sort_key(band, left), {}, &Pinned::key);
      for (; next != pinned_.end() && next->key <= last; ++next) visit(next->entry);
    }
  }

 private:
  static constexpr int band_tiles = 16;

  struct Pinned {
    std::uint32_t key = 0;
    Entry entry{};
  };

  static std::uint32_t sort_key(int band, int x) {
    return static_cast<std::uint32_t>(band) << 16U | static_cast<std::uint32_t>(x);
  }

  std::vector<Pinned> pinned_;
};

}  // namespace patina
