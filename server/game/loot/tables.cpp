#include "server/game/loot/tables.hpp"

#include <algorithm>

#include "server/game/items/inventory.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/weighted.hpp"

namespace patina {
namespace {

constexpr int max_nesting = 8;

struct Count {
  int least = 1;
  int most = 1;

  [[nodiscard]] int draw(Random& random) const {
    return least + static_cast<int>(random.below(static_cast<std::uint64_t>(most - least) + 1));
  }
};

// With neither a type nor a table, it gives nothing.
struct LootEntry {
  std::optional<TypeId> type{};
  std::optional<LootTableId> table{};
  Count quantity{};
  Weighted<std::size_t> rarities{};
};

struct LootTable {
  Count rolls{};
  Weighted<LootEntry> entries{};
  std::int64_t most_stacks = -1;  // Until it is worked out. A draw of nothing counts as one.
  int levels = 1;                 // Of tables, with this one.
};

// A resource.
struct LootTables {
  std::vector<LootTable> list;
  const Directory* names = nullptr;
};

// A number, or the least and the most.
Count read_count(const Reader& reader, int max) {
  if (!reader.is_list()) {
    const int count = reader.whole(0, max, 1);
    return {count, count};
  }
  const auto ends = reader.tuple(2);
  const int least = ends[0].whole(0, max);
  return {least, std::max(ends[1].whole(least, max), least)};
}

// A name, or a table of names and their frequencies.
Weighted<std::size_t> read_rarities(Setup& setup, const Reader& reader) {
  const Directory& known = setup.content.directory("rarity");
  Weighted<std::size_t> rarities;
  if (reader.is_text()) {
    if (const auto number = reader.reference(known)) rarities.add(*number, 1);
    return rarities;
  }
  for (const auto& [name, frequency] : reader.members()) {
    const auto number = known.find(name, frequency.pack());
    if (!number) frequency.reject(number.error());
    if (number && frequency) rarities.add(*number, frequency.number(frequencies));
  }
  return rarities;
}

LootTable read_table(Setup& setup, const Reader& reader) {
  LootTable table{read_count(reader["rolls"], max_loot_stacks)};
  const Weighted<std::size_t> usual_rarities = read_rarities(setup, reader["rarity"]);
  if (!reader["entries"].is_given()) reader["entries"].reject("is missing");
  for (const Reader& listed : reader["entries"].list()) {
    LootEntry entry{.quantity = read_count(listed["quantity"], ItemTraits::max_stack),
                    .rarities = listed["rarity"].is_given() ? read_rarities(setup, listed["rarity"])
                                                            : usual_rarities};
    if (listed["table"]) entry.table = loot_table_named(setup, listed["table"]);
    if (listed["type"]) {
      if (entry.table) listed["type"].reject("cannot be given beside a table");
      entry.type = read_item_type(setup, listed["type"]);
    }
    table.entries.add(std::move(entry), listed["frequency"].number(frequencies, 1));
  }
  if (table.entries.values().empty() && reader["entries"].is_list())
    reader["entries"].skip("has nothing that can be drawn, so the table gives nothing");
  return table;
}

// More than the limit if tables name each other in a cycle, or too deeply.
std::int64_t measure(World& world, LootTableId id, int depth) {
  constexpr std::int64_t too_many = max_loot_stacks + 1;
  LootTable& table = world.write_resource<LootTables>().list[raw(id)];
  if (table.most_stacks >= 0) return table.most_stacks;
  table.most_stacks = too_many;
  if (depth > max_nesting) return too_many;
  std::int64_t most = 1;
  for (const LootEntry& entry : table.entries.values()) {
    if (entry.table) {
      most = std::max(most, entry.quantity.most * measure(world, *entry.table, depth + 1));
      const int below = world.resource<LootTables>().list[raw(*entry.table)].levels;
      table.levels = std::max(table.levels, below + 1);
    }
    if (entry.type) {
      const int stack = world.type(*entry.type).part<Item>()->traits.stack;
      most = std::max<std::int64_t>(most, (entry.quantity.most + stack - 1) / stack);
    }
  }
  if (table.levels > max_nesting) return too_many;
  return table.most_stacks = std::min(most * std::max(table.rolls.most, 1), too_many);
}

// A table's own rarities go before those of the entry that named it.
void draw_into(const LootTables& tables, LootTableId id, const Weighted<std::size_t>* rarities,
               Random& random, std::vector<LootDraw>& draws) {
  const LootTable& table = tables.list[raw(id)];
  for (int rolls = table.rolls.draw(random); rolls > 0; --rolls) {
    const LootEntry* entry = table.entries.draw(random);
    if (entry == nullptr) return;
    const auto* own = entry->rarities.values().empty() ? rarities : &entry->rarities;
    int quantity = entry->quantity.draw(random);
    for (; entry->table && quantity > 0; --quantity)
      draw_into(tables, *entry->table, own, random, draws);
    if (!entry->type || quantity == 0) continue;
    draws.push_back({*entry->type, quantity});
    if (own != nullptr) draws.back().rarity = *own->draw(random);
  }
}

}  // namespace

std::vector<LootDraw> draw_loot(const Scope& scope, LootTableId table, Random& random) {
  std::vector<LootDraw> draws;
  draw_into(scope.resource<LootTables>(), table, nullptr, random, draws);
  return draws;
}

std::vector<TypeId> types_in(const Scope& scope, LootTableId table) {
  std::vector<TypeId> types;
  std::vector<LootTableId> tables{table};
  for (std::size_t next = 0; next < tables.size(); ++next) {
    for (const auto& entry :
         scope.resource<LootTables>().list[raw(tables[next])].entries.values()) {
      if (entry.table && std::ranges::count(tables, *entry.table) == 0)
        tables.push_back(*entry.table);
      if (entry.type && std::ranges::count(types, *entry.type) == 0) types.push_back(*entry.type);
    }
  }
  return types;
}

std::int64_t most_draws(const Scope& scope, LootTableId table) {
  return scope.resource<LootTables>().list[raw(table)].most_stacks;
}

LootTableId loot_table_named(Setup& setup, const Reader& reader) {
  return static_cast<LootTableId>(reader.reference(setup.content.directory("loot")).value_or(0));
}

Result<LootTableId> find_loot_table(const Scope& scope, std::string_view name,
                                    std::string_view home_pack) {
  return scope.resource<LootTables>().names->find(name, home_pack).map([](std::size_t number) {
    return static_cast<LootTableId>(number);
  });
}

void add_loot_tables(Setup& setup) {
  auto& tables = setup.world.add_resource<LootTables>();
  tables.names = &setup.content.directory("loot");
  const std::vector<Definition>& definitions = setup.content.all("loot");
  for (const Definition& definition : definitions)
    tables.list.push_back(read_table(setup, setup.content.read(definition)));

  // Once it is known which types stack.
  setup.finally([&setup, &definitions] {
    for (std::uint32_t number = 0; number < definitions.size(); ++number) {
      if (measure(setup.world, LootTableId{number}, 1) <= max_loot_stacks) continue;
      setup.content.read(definitions[number])
          .reject(fmt::format("names itself, nests over {} deep or could give over {} stacks",
                              max_nesting, max_loot_stacks));
    }
  });
}

}  // namespace patina
