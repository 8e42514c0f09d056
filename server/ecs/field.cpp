#include "server/ecs/field.hpp"

namespace patina {

void pack_fields(const Fields& fields, const void* component, Audience audience, Bundle& bundle) {
  for (const Field& field : fields) {
    if (audience < field.audience || (audience == Audience::server && field.write == nullptr))
      continue;
    if (Value read = field.read(component); !is_zero(read)) bundle.set(field.key, std::move(read));
  }
}

void unpack_fields(const Fields& fields, const Bundle& bundle, void* component) {
  for (const Field& field : fields) {
    if (field.write == nullptr) continue;
    const Value zero = zero_like(field.read(component));
    const Value* given = bundle.find(field.key);
    field.write(component, given != nullptr && given->index() == zero.index() ? *given : zero);
  }
}

}  // namespace patina
