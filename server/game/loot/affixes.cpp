#include "server/game/loot/affixes.hpp"

#include <cmath>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/stats/modifiers.hpp"
#include "server/game/weighted.hpp"

namespace patina {
namespace {

// Together they are all the modifiers that an entity can have.
constexpr int max_affixes = 8;
constexpr std::size_t max_stats_in_affix = max_own_modifiers / max_affixes;

struct Affix {
  struct Roll {
    std::string stat{};
    Range flat{};
    Range multiplier{};
  };

  std::string name{};
  std::string prefix{};
  std::string suffix{};
  Compartment filter{};
  double frequency = 0;
  std::vector<Roll> rolls{};
};

// A resource.
struct Affixes {
  std::vector<Affix> list;
  std::vector<int> count_by_rarity;
};

struct Rarity {
  std::string name{};  // pack:id

  static Fields fields() { return {field<&Rarity::name>(206, "rarity")}; }
};

// A number, or the least and the most.
Range read_range(const Reader& reader, Range limits, double usual) {
  const auto ends = reader.is_list() ? reader.tuple(2) : std::vector{reader, reader};
  const double least = ends[0].number(limits, usual);
  return {least, ends[1].number({least, limits.max}, least)};
}

Affix read_affix(Setup& setup, const Definition& definition) {
  const Reader reader = setup.content.read(definition);
  Affix affix{definition.name,
              reader["prefix"] ? reader["prefix"].label("") : "",
              reader["suffix"] ? reader["suffix"].label("") : "",
              {.accepts = read_tags(reader["accepts"]), .rejects = read_tags(reader["rejects"])},
              reader["frequency"].number(frequencies, 1)};
  for (const auto& [stat_name, modifier] : reader["modifiers"].members()) {
    if (!modifier) continue;
    require_stat(setup, stat_name, modifier);
    affix.rolls.push_back({stat_name, read_range(modifier["flat"], {-1e9, 1e9}, 0),
                           read_range(modifier["multiplier"], {0, Modifier::max_multiplier}, 1)});
  }
  if (affix.rolls.size() > max_stats_in_affix)
    reader["modifiers"].reject(fmt::format("may have {} stats", max_stats_in_affix));
  return affix;
}

// To a hundredth, which a tooltip can show, unless the range is finer than that.
double roll(Range range, Random& random) {
  const double exact = random.between(range.min, range.max);
  const double rounded = std::round(exact * 100) / 100;
  return rounded >= range.min && rounded <= range.max ? rounded : exact;
}

}  // namespace

void roll_affixes(World& world, EntityId item, std::size_t rarity) {
  world.write<Rarity>(item).name = world.resource<Catalog>().rarities[rarity].name;
  const ItemTraits& traits = world.part<Item>(item)->traits;
  const auto& affixes = world.resource<Affixes>();
  std::vector<const Affix*> chosen;
  std::string prefix;
  std::string suffix;
  while (traits.stack == 1 && std::ssize(chosen) < affixes.count_by_rarity[rarity]) {
    Weighted<const Affix*> left;
    for (const Affix& affix : affixes.list) {
      if (affix.filter.takes(traits) && std::ranges::count(chosen, &affix) == 0)
        left.add(&affix, affix.frequency);
    }
    if (left.values().empty()) break;
    const Affix& affix = *chosen.emplace_back(*left.draw(world.random()));
    Modifiers modifiers;
    for (const auto& [stat_name, flat, multiplier] : affix.rolls)
      modifiers[stat_name] = {roll(flat, world.random()), roll(multiplier, world.random())};
    std::ignore = modify(world, item, affix.name, modifiers);
    if (prefix.empty()) prefix = affix.prefix;
    if (suffix.empty()) suffix = affix.suffix;
  }
  const std::string name = fmt::format("{} {} {}", prefix, label_of(world, item), suffix);
  std::ignore = set_label(world, item, std::string(truncated(trimmed(name), max_name_bytes)));
}

void add_affixes(Setup& setup) {
  auto& affixes = setup.world.add_resource<Affixes>();
  for (const Definition& definition : setup.content.all("affix"))
    affixes.list.push_back(read_affix(setup, definition));
  for (const Definition& definition : setup.content.all("rarity")) {
    const Reader reader = setup.content.read(definition);
    affixes.count_by_rarity.push_back(reader["affixes"].whole(0, max_affixes, 0));
    setup.catalog.rarities.push_back({definition.name, reader["label"].label(definition.id()),
                                      reader["color"].color(Color{245, 247, 250})});
  }

  // A game without rarities leaves the name `rarity` to its own content.
  if (!setup.catalog.rarities.empty()) {
    setup.world.declare<Rarity>(has_part<Item>);
    setup.catalog.assign(Role::rarity, key_of<Rarity>());
  }
  setup.each_type("item", [&](Type& type, const Reader& reader) {
    if (!reader["rarity"]) return;
    if (const auto number = reader["rarity"].reference(setup.content.directory("rarity")))
      setup.world.starts_with(type, Rarity{setup.catalog.rarities[*number].name});
  });
}

}  // namespace patina
