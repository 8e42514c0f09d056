// The parts of the map that one client is to be sent: those around it or, on a hidden level,
// those that its player knows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/location.hpp"
#include "common/space/tile_map.hpp"
#include "server/ecs/world.hpp"

namespace patina {

class MapDownload {
 public:
  // The world outlives this.
  MapDownload(const World& world, EntityId avatar);

  // For a reloaded world: all is sent again.
  void start_over(const World& world);
  // For a spectator who turns to another player.
  void watch(EntityId avatar);
  // Once a tick.
  void follow(const Ground& avatar);

  [[nodiscard]] MapSize size() const { return world_->resource<TileMap>().size(); }
  [[nodiscard]] bool has_more() const { return is_void_ || !chunks_.empty(); }
  // The control messages of the next chunk. There must be more.
  std::vector<std::string> next();

 private:
  [[nodiscard]] bool is_hidden(int floor) const { return hidden_ && floor >= first_level_; }
  void forget_queued();
  void forget_changed();
  void queue_near(const Ground& avatar);
  void queue_known();
  [[nodiscard]] std::vector<std::string> encode_known_part_of(ChunkPlace place) const;

  const World* world_;
  EntityId avatar_;
  int first_level_;
  int run_;
  bool hidden_;
  bool has_stale_levels_ = false;  // What the client holds of them is of another run or player.
  bool is_void_ = false;           // The client has yet to be told that its map is.
  std::optional<Vec2> followed_;
  std::uint32_t revealed_ = 0;
  std::uint64_t latest_change_ = 0;
  // By chunk number, a hash of which of its tiles were queued. 0 for none.
  std::vector<std::uint64_t> known_;
  std::vector<bool> queued_;        // The same for open floors.
  std::vector<ChunkPlace> chunks_;  // The nearest last.
};

}  // namespace patina
