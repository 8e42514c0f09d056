#include "server/mechanics/own_colors/own_colors.hpp"

#include "server/game/players/players.hpp"

namespace patina {
namespace {

constexpr std::size_t max_choices = 256;
// With more players than this for each colour, the id decides, without counting.
constexpr std::size_t most_counted_per_color = 4;

// A part. Colours are 0xRRGGBB.
struct Palette {
  std::uint32_t replaced = 0;
  std::vector<std::uint32_t> choices{};
};

// It starts as the colour that it replaces. A client draws in the present value whatever has the
// type's initial one.
struct OwnColor {
  std::uint32_t rgb = 0;

  static Fields fields() { return {field<&OwnColor::rgb>(185, "own_color")}; }
};

// The rarest among those who are present. Each character starts its search at the next colour, so
// that it also tends to differ from those who are away.
std::uint32_t pick_color(const World& world, EntityId id, const Palette& palette) {
  const std::size_t count = palette.choices.size();
  const std::span<const EntityId> players = world.store_of<Player>().ids();
  if (players.size() > count * most_counted_per_color) return palette.choices[index_of(id) % count];
  std::vector<std::uint32_t> choices = palette.choices;
  const std::size_t turn = (world.store_of<OwnColor>().ids().size() - 1) % count;
  std::ranges::rotate(choices, choices.begin() + static_cast<std::ptrdiff_t>(turn));
  std::vector<std::uint32_t> worn;
  for (const EntityId player : players) {
    if (const auto* own = world.find<OwnColor>(player)) worn.push_back(own->rgb);
  }
  return std::ranges::min(choices, {},
                          [&](std::uint32_t rgb) { return std::ranges::count(worn, rgb); });
}

void give_color(World& world, EntityId id) {
  const auto* palette = world.part<Palette>(id);
  if (palette == nullptr || !world.has<Player>(id)) return;
  const auto* own = world.find<OwnColor>(id);
  if (own != nullptr && own->rgb != palette->replaced) return;
  world.write<OwnColor>(id).rgb = palette->replaced;
  const std::uint32_t picked = pick_color(world, id, *palette);
  world.write<OwnColor>(id).rgb = picked;
}

void read_palette(Setup& setup, Type& type, const Reader& reader) {
  Palette palette{reader["replaces"].color().to_rgb()};
  for (const Reader& choice : reader["choices"].list(max_choices)) {
    palette.choices.push_back(choice.color().to_rgb());
    if (palette.choices.back() == palette.replaced) choice.reject("is the colour that it replaces");
  }
  if (palette.choices.empty()) return reader.reject("needs a list of 'choices'");
  setup.world.starts_with(type, OwnColor{palette.replaced});
  type.parts.emplace<Palette>(std::move(palette));
}

}  // namespace

void add_own_colors(Setup& setup) {
  World& world = setup.world;
  world.declare<OwnColor>(has_part<Palette>);
  setup.catalog.assign(Role::color, key_of<OwnColor>());
  const auto give = [](World& changed, const auto& event) { give_color(changed, event.id); };
  world.observe<Spawned, Player>(give);
  world.observe<Arrived>(give);
  setup.each_part("own_color",
                  [&](Type& type, const Reader& part) { read_palette(setup, type, part); });
}

}  // namespace patina
