#include "common/items/compartment.hpp"

#include <algorithm>
#include <cmath>

namespace patina {
namespace {

constexpr double milligrams_per_kilogram = 1e6;

}  // namespace

Milligrams to_milligrams(double kilograms) {
  constexpr double heaviest = 1e12;
  return std::llround(std::clamp(kilograms, 0.0, heaviest) * milligrams_per_kilogram);
}

double to_kilograms(Milligrams weight) {
  return static_cast<double>(weight) / milligrams_per_kilogram;
}

bool Compartment::takes(const ItemTraits& item) const {
  if (item.is_stash != (kind == Kind::stash)) return false;
  if (kind == Kind::equipment || kind == Kind::stash)
    return std::ranges::count(accepts, item.worn_on) > 0;
  const auto has_one_of = [&](const std::vector<std::string>& tags) {
    return std::ranges::find_first_of(item.tags, tags) != item.tags.end();
  };
  return (accepts.empty() || has_one_of(accepts)) && !has_one_of(rejects);
}

const Compartment* compartment_at(std::span<const Compartment> compartments, Slot slot) {
  for (const Compartment& compartment : compartments) {
    if (compartment.has(slot)) return &compartment;
  }
  return nullptr;
}

}  // namespace patina
