#include "server/ecs/field_limits.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"

namespace patina {
namespace {

std::size_t limit_fields(const Fields& fields, Bundle& values);

// Gives what is to take a value's place, if anything.
struct Limiter {
  const Field& field;
  std::size_t& changes;

  template <class Number>
  std::optional<Value> operator()(Number number) const {
    if (!field.range) return std::nullopt;
    Range range = *field.range;
    if (const auto real = static_cast<double>(number); real >= range.min && real <= range.max)
      return std::nullopt;
    if constexpr (std::is_integral_v<Number>)
      range = {std::ceil(range.min), std::max(std::ceil(range.min), std::floor(range.max))};
    const Number limited =
        std::clamp(number, static_cast<Number>(range.min), static_cast<Number>(range.max));
    return limited != number ? changed(limited) : std::nullopt;
  }
  std::optional<Value> operator()(bool /*flag*/) const { return std::nullopt; }
  // The world has no place, which whatever follows a reference expects.
  std::optional<Value> operator()(EntityId id) const {
    return field.range && id == the_world ? changed(EntityId::none) : std::nullopt;
  }
  // Clients refuse any other.
  std::optional<Value> operator()(const std::string& text) const {
    if (text.size() <= Bundle::max_text_bytes && is_utf8(text)) return std::nullopt;
    return changed(std::string(truncated(printable(text), Bundle::max_text_bytes)));
  }
  std::optional<Value> operator()(const std::vector<Bundle>& given) const {
    if (field.elements == nullptr) return std::nullopt;
    const Fields parts = field.elements();
    std::vector<Bundle> list = given;
    const std::size_t before = changes;
    for (Bundle& element : list) changes += limit_fields(parts, element);
    return changes > before ? std::optional<Value>(std::move(list)) : std::nullopt;
  }

  [[nodiscard]] std::optional<Value> changed(Value value) const {
    ++changes;
    return value;
  }
};

std::size_t limit_field(const Field& field, Bundle& values) {
  // A zero is left out, and a range may exclude it.
  static const Value real_zero{0.0};
  static const Value whole_zero{std::int64_t{0}};
  const Value& absent = field.is_real ? real_zero : whole_zero;
  const Value* given = values.find(field.key);
  std::size_t changes = 0;
  if (auto limited = std::visit(Limiter{field, changes}, given != nullptr ? *given : absent))
    is_zero(*limited) ? values.erase(field.key) : values.set(field.key, std::move(*limited));
  return changes;
}

std::size_t limit_fields(const Fields& fields, Bundle& values) {
  std::size_t changes = 0;
  for (const Field& field : fields) changes += limit_field(field, values);
  return changes;
}

}  // namespace

bool is_within_limits(const Field& field, const Value& value) {
  std::size_t changes = 0;
  return !std::visit(Limiter{field, changes}, value);
}

std::size_t limit_values(const Store& store, const KeyTable& keys, Bundle& values) {
  if (!store.is_open()) return limit_fields(store.fields(), values);
  std::size_t changes = 0;
  // From the last, as one may be erased.
  for (std::size_t at = values.entries().size(); at-- > 0;) {
    const Key key = values.entries()[at].key;
    changes += limit_field({.key = key, .name = {}, .range = keys.info(key).range}, values);
  }
  return changes;
}

}  // namespace patina
