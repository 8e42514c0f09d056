#include "server/ecs/access.hpp"

#include "server/ecs/store.hpp"

namespace patina {
namespace {

bool clash(Access::Mode one, Access::Mode other) {
  return std::min(one, other) != Access::Mode::none && std::max(one, other) == Access::Mode::write;
}

}  // namespace

void Access::grant(const Store& store, Mode granted) {
  if (const auto number = store.component_class()) return grant(*number, granted);
  others_.emplace_back(&store, granted);
}

Access::Mode Access::mode(const Store& store) const {
  if (const auto number = store.component_class()) return mode(*number);
  Mode most = Mode::none;
  for (const auto& [thing, granted] : others_) {
    if (thing == &store) most = std::max(most, granted);
  }
  return most;
}

bool Access::conflicts_with(const Access& other) const {
  for (const auto& [ours, our_mode] : others_) {
    for (const auto& [theirs, their_mode] : other.others_) {
      if (ours == theirs && clash(our_mode, their_mode)) return true;
    }
  }
  for (std::size_t number = 0; number < modes_.size(); ++number) {
    if (clash(modes_[number], other.mode(number))) return true;
  }
  return false;
}

}  // namespace patina
