#include "server/game/scenery/tile_kinds.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/game/assets/model_files.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::array<const char*, 5> built_in_names{"open", "wall", "low_wall", "air", "stairs"};
constexpr std::array built_in_tiles{Tile::open, Tile::wall, Tile::low_wall, Tile::air,
                                    Tile::stairs_up};

std::optional<TileTexture> read_texture(Setup& setup, const Reader& reader) {
  if (!reader) return std::nullopt;
  const auto texture = add_texture(setup, path_in(setup, reader), {.width = 0});
  if (texture) return *texture;
  reader.reject(texture.error());
  return std::nullopt;
}

TileLook read_look(Setup& setup, const Reader& reader, std::optional<Tile> tile) {
  TileLook look{.form = form_of(tile),
                .top = read_texture(setup, reader["texture"]),
                .side = read_texture(setup, reader["side_texture"]),
                .view = read_view(setup.content, reader["model"])};
  if (tile == Tile::low_wall) look.height = read_float(reader["height"], {0, 2}, look.height);
  if (look.top || look.side || reader["color"])
    look.color = reader["color"].color(Color{255, 255, 255});
  return look;
}

}  // namespace

TileLook::Form form_of(std::optional<Tile> tile) {
  if (tile == Tile::wall) return TileLook::Form::wall;
  return tile == Tile::low_wall ? TileLook::Form::low_wall : TileLook::Form::flat;
}

TileKinds::TileKinds(Setup& setup) : directory_(&setup.content.directory("tile")) {
  for (const Definition& definition : setup.content.all("tile")) {
    const Reader reader = setup.content.read(definition);
    std::optional<Tile> tile;
    if (const Reader kind = reader["kind"])
      tile = built_in_tiles[kind.choice({built_in_names.begin(), built_in_names.end()})];
    tiles_.push_back(tile);
    looks_.push_back(read_look(setup, reader, tile));
    if (looks_.size() == TileLook::max_count + 1)
      reader.reject(fmt::format("there may be {} kinds of tile", TileLook::max_count));
  }
}

Result<TileKind> TileKinds::find(std::string_view name, std::string_view home_pack) const {
  const std::string word = lower_case(trimmed(name));
  const auto* built_in = std::ranges::find(built_in_names, word);
  if (built_in != built_in_names.end() && !directory_->has(fmt::format("{}:{}", home_pack, word)))
    return TileKind{built_in_tiles[static_cast<std::size_t>(built_in - built_in_names.begin())]};
  const auto number = directory_->find(word, home_pack);
  if (!number)
    return fail("{}; the built-in ones are open, wall, low_wall, air and stairs", number.error());
  return TileKind{tiles_[*number], static_cast<TileLookId>(*number)};
}

TileKind TileKinds::read(const Reader& name) const {
  const auto kind = find(name.text(), name.pack());
  if (!kind) name.reject(kind.error());
  return kind.value_or(TileKind());
}

TilePainter::TilePainter(TileMap& tiles, std::vector<TileStack>& stacks)
    : tiles_(tiles), stacks_(stacks) {
  for (const TileStack& stack : stacks)
    styles_.emplace(stack, static_cast<TileStyle>(styles_.size() + 1));
}

Result<> TilePainter::paint(int x, int y, int floor, TileKind kind, unsigned flips) {
  const Tile below = tiles_.tile(x, y, floor);
  const std::size_t style = raw(tiles_.style(x, y, floor));
  scratch_.tile = kind.tile.value_or(below == Tile::none ? Tile::open : below);
  scratch_.layers.clear();
  if (style > 0 && stacks_[style - 1].tile == below) scratch_.layers = stacks_[style - 1].layers;
  if (kind.look) scratch_.layers.push_back({*kind.look, flips});
  if (scratch_.layers.size() > TileStack::max_layers)
    return fail("a tile may have {} layers", TileStack::max_layers);
  tiles_.set_tile(x, y, floor, scratch_.tile);
  if (scratch_.layers.empty()) return {};

  auto known = styles_.find(scratch_);
  if (known == styles_.end()) {
    if (stacks_.size() == TileStack::max_count)
      return fail("a map may have {} different stacks of layers", TileStack::max_count);
    stacks_.push_back(scratch_);
    known = styles_.emplace(scratch_, static_cast<TileStyle>(stacks_.size())).first;
  }
  tiles_.set_style(x, y, floor, known->second);
  return {};
}

}  // namespace patina
