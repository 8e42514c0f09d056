#include "server/sim/saving/inferred_writes.hpp"

#include "server/ecs/written_fields.hpp"

namespace patina {
namespace {

void mark(World& world, EntityId id, const std::string& name) {
  auto& written = world.write<WrittenFields>(id);
  if (!written.contains(name)) written.list.push_back({name});
}

bool is_default(const FindKey& find_key, const SavedType* type, const std::string& name,
                const Value& value) {
  if (type != nullptr && type->initial.contains(name.substr(0, name.rfind('.')))) {
    const auto initial = type->initial.find(name);
    return initial != type->initial.end() ? initial->second == value : is_zero(value);
  }
  const KeyInfo* key = find_key(name);
  return key != nullptr && key->fallback == value;
}

}  // namespace

bool is_mod_field(std::string_view name) {
  return name.find('.', name.find(':')) != std::string_view::npos;
}

void infer_writes(World& world, EntityId id, const SavedType* type, const NamedValues& values,
                  const FindKey& find_key) {
  for (const auto& [name, value] : values) {
    if (is_mod_field(name) && !is_default(find_key, type, name, value)) mark(world, id, name);
  }
}

void assume_writes(World& world, EntityId id, const NamedValues& values) {
  for (const auto& [name, value] : values) {
    if (is_mod_field(name)) mark(world, id, name);
  }
}

}  // namespace patina
