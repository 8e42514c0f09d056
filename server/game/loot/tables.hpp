// Loot tables: what they list, and drawing from them.
#pragma once

#include <optional>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

enum class LootTableId : std::uint32_t {};

struct LootDraw {
  TypeId type{};
  int quantity = 0;
  std::optional<std::size_t> rarity{};  // Its number in the content.
};

// Of one table, at its luckiest, with those that it names.
inline constexpr std::int64_t max_loot_stacks = 4096;

std::vector<LootDraw> draw_loot(const Scope& scope, LootTableId table, Random& random);
// All that it can give.
std::vector<TypeId> types_in(const Scope& scope, LootTableId table);
// The most draws that it can take.
std::int64_t most_draws(const Scope& scope, LootTableId table);

LootTableId loot_table_named(Setup& setup, const Reader& reader);
Result<LootTableId> find_loot_table(const Scope& scope, std::string_view name,
                                    std::string_view home_pack = "");

void add_loot_tables(Setup& setup);

}  // namespace patina
