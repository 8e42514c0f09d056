#include "server/sim/journeys/rebasing.hpp"

namespace patina {

// What happened before this world began is taken to have happened in its first tick.
template <class Number>
Number Rebasing::shifted(Number tick) const {
  const auto now = static_cast<Number>(raw(now_));
  tick = std::clamp(tick, static_cast<Number>(any_number.min), static_cast<Number>(any_number.max));
  if (tick == 0) return 0;
  if (new_ids_ == nullptr) return tick >= now ? tick - now + 1 : tick - now;
  return std::max<Number>(tick > 0 ? now + tick - 1 : now + tick, 1);
}

Value Rebasing::apply(const Value& value, const KeyInfo* info) const {
  if (info == nullptr) return apply(value, false, nullptr);
  return apply(value, info->field != nullptr ? info->field->is_tick : info->is_tick, info->field);
}

Bundle Rebasing::apply(const Bundle& entry, const Fields& fields) const {
  Bundle rebased;
  for (const auto& [key, value] : entry.entries()) {
    const auto found = std::ranges::find(fields, key, &Field::key);
    const Field* field = found != fields.end() ? &*found : nullptr;
    rebased.set(key, apply(value, field != nullptr && field->is_tick, field));
  }
  return rebased;
}

Value Rebasing::apply(const Value& value, bool is_tick, const Field* field) const {
  if (const auto* tick = std::get_if<std::int64_t>(&value); tick != nullptr && is_tick)
    return shifted(*tick);
  if (const auto* tick = std::get_if<double>(&value); tick != nullptr && is_tick)
    return shifted(*tick);
  if (const auto* id = std::get_if<EntityId>(&value); id != nullptr && new_ids_ != nullptr) {
    const auto found = new_ids_->find(*id);
    return found != new_ids_->end() ? found->second : EntityId::none;
  }
  const auto* list = std::get_if<std::vector<Bundle>>(&value);
  if (list == nullptr) return value;
  const Fields parts =
      field != nullptr && field->elements != nullptr ? field->elements() : Fields();
  std::vector<Bundle> rebased;
  rebased.reserve(list->size());
  for (const Bundle& entry : *list) rebased.push_back(apply(entry, parts));
  return rebased;
}

}  // namespace patina
