#include "server/content/tiled/tilesets.hpp"

#include "proto/catalog/scenery.hpp"

namespace patina::tiled {
namespace {

constexpr unsigned first_flip_bit = 29;
constexpr std::uint32_t number_bits = (1U << 28U) - 1;
constexpr int max_pixels = 32'768;

Vec2 origin_named(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [](bool is_first, bool is_last) {
    return is_first || is_last ? double(is_last) : 0.5;
  };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

// None if the sheet has no such tile.
std::optional<Image> cut_from_sheet(const Element& tileset, int id) {
  const int width = tileset.whole("tilewidth", 1, max_pixels);
  const int height = tileset.whole("tileheight", 1, max_pixels);
  const int margin = tileset.whole("margin", 0, max_pixels);
  const int spacing = tileset.whole("spacing", 0, max_pixels);
  const int columns = tileset.whole("columns", 1, max_pixels);
  if (id >= tileset.number("tilecount") || id / columns > max_pixels / (height + spacing) ||
      id % columns > max_pixels / (width + spacing)) {
    return std::nullopt;
  }
  return Image{tileset.path("image"),
               margin + id % columns * (width + spacing),
               margin + id / columns * (height + spacing),
               width,
               height,
               tileset.text("transparentcolor")};
}

std::optional<Tile> read_tile(const Element& tileset, int id) {
  Tile tile{fmt::format("tile {} of the tileset '{}'", id, tileset.text("name"))};
  if (tileset.has("image")) tile.image = cut_from_sheet(tileset, id);
  bool is_listed = false;
  for (const Json& entry : tileset.list("tiles")) {
    if (!entry.contains("id") || entry["id"] != id) continue;
    const Element own = tileset.inner(entry, tile.name);
    is_listed = true;
    tile.class_name = own.class_name();
    own.add_properties_to(tile.properties);
    if (!own.has("image")) break;
    tile.image = {own.path("image"), own.whole("x", 0, max_pixels), own.whole("y", 0, max_pixels),
                  own.whole("width", 0, max_pixels), own.whole("height", 0, max_pixels)};
    break;
  }
  return is_listed || tile.image ? std::optional(tile) : std::nullopt;
}

}  // namespace

void Tilesets::add(const Element& entry, Numbering& numbering) {
  const auto first = static_cast<std::uint32_t>(entry.whole("firstgid", 1, number_bits));
  numbering.emplace(first, entry.has("source") ? documents_.named_by(entry, "source") : entry);
}

Placed Tilesets::find(std::uint32_t number, const Numbering& numbering, const Element& user) {
  const auto flips = static_cast<std::uint8_t>(number >> first_flip_bit);
  number &= number_bits;
  const auto after = numbering.upper_bound(number);
  if (after == numbering.begin()) user.reject(fmt::format("tile {} is in no tileset", number));
  const auto& [first, tileset] = *std::prev(after);
  const auto [entry, is_new] =
      known_.try_emplace({&tileset, number}, static_cast<std::uint32_t>(tiles_.size()));
  if (!is_new) return {entry->second, flips};

  if (tiles_.size() == TileLook::max_count)
    user.reject(fmt::format("a map may use {} different tiles", TileLook::max_count));
  auto tile = read_tile(tileset, static_cast<int>(number - first));
  if (!tile) {
    user.reject(
        fmt::format("the tileset '{}' has no tile {}", tileset.text("name"), number - first));
  }
  tiles_.push_back(std::move(*tile));
  origins_.push_back(origin_named(tileset.text("objectalignment")));
  return {entry->second, flips};
}

}  // namespace patina::tiled
