// What one client is sent reliably: the catalog, and then the map around it as it goes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/location.hpp"
#include "common/tile_map.hpp"

namespace patina {

class Download {
 public:
  // The catalog's bytes and the map outlive this.
  Download(std::string_view catalog, const TileMap& map, int view_metres)
      : catalog_(catalog), map_(map), view_metres_(view_metres), queued_(map.chunk_count()) {}

  // Queues the chunks of the view, and of a margin around it, that the client has not had.
  // Of the floors whose bits are set in `revealed`, it queues all.
  void follow(const Ground& avatar, std::uint32_t revealed);
  [[nodiscard]] bool has_more() const {
    return !catalog_.empty() || !chunks_.empty() || !messages_.empty();
  }
  // The next control message. There must be more.
  std::string next();
  [[nodiscard]] bool has_sent_catalog() const { return catalog_.empty(); }

 private:
  std::string_view catalog_;  // What is left of it.
  const TileMap& map_;
  int view_metres_;
  std::optional<Vec2> followed_;
  std::uint32_t revealed_ = 0;
  std::vector<bool> queued_;           // By chunk number.
  std::vector<ChunkPlace> chunks_;     // The nearest last.
  std::vector<std::string> messages_;  // Of one chunk.
};

}  // namespace patina
