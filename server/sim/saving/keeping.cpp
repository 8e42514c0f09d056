#include "server/sim/saving/keeping.hpp"

#include <set>

#include "common/text.hpp"
#include "server/sim/saving/capture.hpp"
#include "server/sim/saving/interpreter.hpp"

namespace patina {

void exchange_kept(World& world, const World& earlier, Kept& kept) {
  std::erase_if(
      kept, [&](const auto& entry) { return !entry.second.type && !earlier.alive(entry.first); });
  const Legend legend = legend_of(earlier, 0);
  Interpreter interpreter(world, legend);
  std::vector<Interpreter::Lineage> lineages;
  lineages.reserve(legend.types.size() + 1);
  for (const SavedType& type : legend.types) lineages.push_back(interpreter.lineage_of(type));
  lineages.emplace_back();  // The world's own.
  std::set<const Store*> losers;
  for (const auto& [key, saved] : legend.keys) {
    if (!interpreter.has_use_for(key)) losers.insert(earlier.keys().info(key).store);
  }

  std::vector<EntityId> ids = earlier.entities().all();
  ids.push_back(the_world);
  for (const EntityId id : ids) {
    const Interpreter::Lineage& lineage = lineages[raw(earlier.type_of(id).id)];
    if (!lineage.has_lost_a_part && !kept.contains(id) &&
        std::ranges::none_of(losers, [id](const Store* store) { return store->has(id); })) {
      continue;
    }
    KeptEntry& entry = kept[id];
    interpreter.revive(id, lineage, earlier.bundle(id, Audience::server), entry);
    if (entry == KeptEntry{}) kept.erase(id);
  }
}

std::vector<std::string> warnings_of(const Kept& kept) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [id, entry] : kept) {
    if (entry.type) ++counts[entry.type->name];
    if (entry.type) continue;
    for (const NamedValues* values : {&entry.values, &entry.of_parts}) {
      for (const auto& [name, value] : *values) {
        if (!is_zero(value)) ++counts["the field " + name];
      }
    }
  }
  std::vector<std::string> warnings;
  warnings.reserve(counts.size());
  for (const auto& [name, count] : counts) {
    warnings.push_back(
        fmt::format("keeping {} of {}, which the packs have no use for", count, printable(name)));
  }
  return warnings;
}

}  // namespace patina
