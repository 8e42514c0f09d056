#include "server/session/map_download.hpp"

#include <algorithm>
#include <utility>

#include "proto/wire/control.hpp"
#include "server/game/exploring/exploring.hpp"
#include "server/game/maps/tile_changes.hpp"
#include "server/replication/fog_of_war.hpp"

namespace patina {
namespace {

// The margin covers a stride, and the time that a chunk takes to arrive.
constexpr double stride_metres = 8;
constexpr double margin_metres = 16;
constexpr int side = TileMap::chunk_side;

}  // namespace

MapDownload::MapDownload(const World& world, EntityId avatar)
    : world_(&world),
      avatar_(avatar),
      first_level_(world.resource<OpenMap>().levels.first),
      run_(run_number(world)),
      hidden_(world.resource<OpenMap>().levels.hidden) {}

void MapDownload::start_over(const World& world) {
  world_ = &world;
  latest_change_ = 0;
  forget_queued();
}

void MapDownload::watch(EntityId avatar) {
  avatar_ = avatar;
  has_stale_levels_ = has_stale_levels_ || hidden_;
  forget_queued();
}

void MapDownload::forget_queued() {
  followed_.reset();
  known_.clear();
  queued_.clear();
  chunks_.clear();
}

// One that is still waiting will be sent as it is by then.
void MapDownload::forget_changed() {
  const auto& changed = world_->resource<ChangedChunks>();
  const auto& map = world_->resource<TileMap>();
  const auto number_of = [&](ChunkPlace place) { return map.chunk_number(place); };
  for (const auto& [number, entry] : changed.by_number) {
    if (entry.change <= latest_change_ || std::ranges::count(chunks_, number, number_of) > 0)
      continue;
    if (number < known_.size()) known_[number] = 0;
    if (number < queued_.size() && queued_[number]) chunks_.push_back(entry.place);
  }
  latest_change_ = changed.latest;
}

void MapDownload::follow(const Ground& avatar) {
  if (const int run = run_number(*world_); std::exchange(run_, run) != run)
    has_stale_levels_ = true;
  // A new map takes all tiles away, so it waits while the player walks on those that stay.
  if (has_stale_levels_ && avatar.floor >= first_level_) {
    has_stale_levels_ = false;
    is_void_ = true;
    forget_queued();
  }
  const std::size_t before = chunks_.size();
  if (world_->resource<ChangedChunks>().latest != latest_change_) forget_changed();
  if (is_hidden(avatar.floor)) {
    queue_known();
  } else {
    queue_near(avatar);
  }
  if (chunks_.size() == before) return;
  std::ranges::sort(chunks_, std::greater{}, [&](ChunkPlace place) {
    const Vec2 middle = Vec2{place.x + 0.5, place.y + 0.5} * side;
    return std::pair{std::abs(place.floor - avatar.floor), distance_squared(middle, avatar.at)};
  });
}

void MapDownload::queue_near(const Ground& avatar) {
  const auto* maps = world_->find<Revealed>(avatar_);
  const std::uint32_t revealed = maps != nullptr ? maps->floors : 0;
  if (std::exchange(revealed_, revealed) == revealed && followed_ &&
      distance_squared(*followed_, avatar.at) < stride_metres * stride_metres) {
    return;
  }
  followed_ = avatar.at;
  const auto& map = world_->resource<TileMap>();
  queued_.resize(map.chunk_count());
  const auto chunk_of = [](double metres) { return std::max(tile_of(metres), 0) / side; };
  for (int floor = 0; floor < map.size().floors && !is_hidden(floor); ++floor) {
    const bool whole = (revealed >> static_cast<unsigned>(floor) & 1U) != 0;
    const double reach = whole ? std::max(map.size().width, map.size().height)
                               : view_metres_on(*world_, floor) + margin_metres;
    for (int y = chunk_of(avatar.at.y - reach); y <= chunk_of(avatar.at.y + reach); ++y) {
      for (int x = chunk_of(avatar.at.x - reach); x <= chunk_of(avatar.at.x + reach); ++x) {
        const ChunkPlace place{x, y, floor};
        if (!map.has_chunk(place) || queued_[map.chunk_number(place)]) continue;
        queued_[map.chunk_number(place)] = true;
        chunks_.push_back(place);
      }
    }
  }
}

void MapDownload::queue_known() {
  const auto& map = world_->resource<TileMap>();
  const Knowledge known(*world_, avatar_);
  known_.resize(map.chunk_count());
  const Area& area = world_->resource<OpenMap>().levels.area;
  const Area chunks{area.x / side, area.y / side, (area.width + side - 1) / side,
                    (area.height + side - 1) / side};
  for (int floor = first_level_; floor < map.size().floors; ++floor) {
    each_tile(chunks, [&](int x, int y) {
      constexpr int block = Layout::block_side;
      std::uint64_t hash = 0;
      each_tile({x * side / block, y * side / block, side / block, side / block}, [&](int column,
                                                                                      int row) {
        const std::uint64_t tiles = known.block_around(column * block, row * block, floor);
        if (tiles != 0) hash = mix(hash, tiles);
      });
      const ChunkPlace place{x, y, floor};
      const auto is_it = [&](ChunkPlace other) {
        return map.chunk_number(other) == map.chunk_number(place);
      };
      if (std::exchange(known_[map.chunk_number(place)], hash) != hash &&
          std::ranges::none_of(chunks_, is_it)) {
        chunks_.push_back(place);
      }
    });
  }
}

std::vector<std::string> MapDownload::encode_known_part_of(ChunkPlace place) const {
  TileMap::Chunk chunk = world_->resource<TileMap>().chunk(place);
  TileMap::Styles styles = world_->resource<TileMap>().styles(place);
  if (!is_hidden(place.floor)) return encode(place, chunk, styles);
  const Knowledge known(*world_, avatar_);
  std::size_t index = 0;
  each_tile({place.x * side, place.y * side, side, side}, [&](int x, int y) {
    if (!known.has(x, y, place.floor)) {
      chunk[index] = Tile::none;
      styles[index] = TileStyle::usual;
    }
    ++index;
  });
  return encode(place, chunk, styles);
}

std::vector<std::string> MapDownload::next() {
  if (std::exchange(is_void_, false)) return {encode(NewMap{})};
  const ChunkPlace place = chunks_.back();
  chunks_.pop_back();
  return encode_known_part_of(place);
}

}  // namespace patina
