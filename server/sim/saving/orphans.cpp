#include "server/sim/saving/orphans.hpp"

#include "common/text.hpp"

namespace patina {

std::vector<std::string> warnings_of(const Orphans& orphans) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [id, entry] : orphans) {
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
