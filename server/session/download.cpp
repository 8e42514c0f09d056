#include "server/session/download.hpp"

#include <algorithm>
#include <utility>

#include "proto/control.hpp"

namespace patina {
namespace {

// The margin covers a stride, and the time that a chunk takes to arrive.
constexpr double stride_metres = 8;
constexpr double margin_metres = 16;

}  // namespace

void Download::follow(const Ground& avatar, std::uint32_t revealed) {
  if (std::exchange(revealed_, revealed) == revealed && followed_ &&
      distance_squared(*followed_, avatar.at) < stride_metres * stride_metres) {
    return;
  }
  followed_ = avatar.at;
  const auto chunk_of = [](double metres) {
    return std::max(tile_of(metres), 0) / TileMap::chunk_side;
  };
  for (int floor = 0; floor < map_.size().floors; ++floor) {
    const bool whole = (revealed >> static_cast<unsigned>(floor) & 1U) != 0;
    const double reach =
        whole ? std::max(map_.size().width, map_.size().height) : view_metres_ + margin_metres;
    for (int y = chunk_of(avatar.at.y - reach); y <= chunk_of(avatar.at.y + reach); ++y) {
      for (int x = chunk_of(avatar.at.x - reach); x <= chunk_of(avatar.at.x + reach); ++x) {
        const ChunkPlace place{x, y, floor};
        if (!map_.has_chunk(place) || queued_[map_.chunk_number(place)]) continue;
        queued_[map_.chunk_number(place)] = true;
        chunks_.push_back(place);
      }
    }
  }
  std::ranges::sort(chunks_, std::greater{}, [&](ChunkPlace place) {
    const Vec2 middle = Vec2{place.x + 0.5, place.y + 0.5} * TileMap::chunk_side;
    return std::pair{std::abs(place.floor - avatar.floor), distance_squared(middle, avatar.at)};
  });
}

std::string Download::next() {
  if (!catalog_.empty()) {
    const std::string_view piece = catalog_.substr(0, CatalogPiece::max_bytes);
    catalog_.remove_prefix(piece.size());
    return encode(CatalogPiece{std::string(piece)});
  }
  if (messages_.empty()) {
    messages_ = encode(chunks_.back(), map_.chunk(chunks_.back()));
    chunks_.pop_back();
  }
  std::string message = std::move(messages_.front());
  messages_.erase(messages_.begin());
  return message;
}

}  // namespace patina
