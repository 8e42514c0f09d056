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

// `entry` is null unless the tileset lists the tile.
std::optional<Tile> read_tile(const Element& tileset, int id, const Json* entry) {
  Tile tile{fmt::format("tile {} of the tileset '{}'", id, tileset.text("name"))};
  if (tileset.has("image")) tile.image = cut_from_sheet(tileset, id);
  if (entry == nullptr) return tile.image ? std::optional(tile) : std::nullopt;
  const Element own = tileset.inner(*entry, tile.name);
  tile.class_name = own.class_name();
  own.add_properties_to(tile.properties);
  if (own.has("image")) {
    tile.image = {own.path("image"), own.whole("x", 0, max_pixels), own.whole("y", 0, max_pixels),
                  own.whole("width", 0, max_pixels), own.whole("height", 0, max_pixels)};
  }
  return tile;
}

// How far Tiled draws a tile from its place, as shares of its size.
Vec2 drawing_offset(const Element& tileset, const Json* entry) {
  if (!tileset.has("tileoffset")) return {};
  const Element offset = tileset.inner(tileset["tileoffset"], "");
  const auto share = [&](const char* axis, const char* of_sheet, const char* of_image) {
    const double usual = tileset.number(of_sheet);
    return offset.number(axis) /
           std::max(entry != nullptr ? tileset.inner(*entry, "").number(of_image, usual) : usual,
                    1.0);
  };
  return {share("x", "tilewidth", "imagewidth"), share("y", "tileheight", "imageheight")};
}

}  // namespace

void Tilesets::add(const Element& entry, Numbering& numbering) {
  const auto first = static_cast<std::uint32_t>(entry.whole("firstgid", 1, number_bits));
  numbering.emplace(first, entry.has("source") ? documents_.named_by(entry, "source") : entry);
}

const Json* Tilesets::entry_of(const Element& tileset, int id) {
  const Json& list = tileset.list("tiles");
  const auto [index, is_new] = entries_.try_emplace(&list);
  for (std::size_t at = 0; is_new && at < list.size(); ++at)
    index->second.emplace(tileset.inner(list[at], "").number("id"), &list[at]);
  const auto found = index->second.find(id);
  return found != index->second.end() ? found->second : nullptr;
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
  const auto id = static_cast<int>(number - first);
  const Json* listed = entry_of(tileset, id);
  auto tile = read_tile(tileset, id, listed);
  if (!tile) {
    user.reject(fmt::format("the tileset '{}' has no tile {}", tileset.text("name"), id));
  }
  tiles_.push_back(std::move(*tile));
  origins_.push_back(origin_named(tileset.text("objectalignment")) -
                     drawing_offset(tileset, listed));
  return {entry->second, flips};
}

}  // namespace patina::tiled
