// Copies of some of one store's components. Copying is far quicker than packing, which another
// thread can then do while the world goes on.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "server/ecs/field.hpp"

namespace patina {

class StoreSnapshot {
 public:
  // `indexes` rise, and say where each component's entity is in the list that was asked for.
  template <class Component>
  StoreSnapshot(Fields fields, std::vector<std::uint32_t> indexes,
                std::vector<Component> components)
      : fields_(std::move(fields)),
        indexes_(std::move(indexes)),
        components_(std::make_shared<const std::vector<Component>>(std::move(components))),
        pack_([](const StoreSnapshot& self, Bundle& bundle) {
          const Component& component =
              (*static_cast<const std::vector<Component>*>(self.components_.get()))[self.next_];
          if constexpr (Open<Component>) component.pack(bundle);
          pack_fields(self.fields_, &component, Audience::server, bundle);
        }) {}

  // Adds the values of the entity at that place, if it has any here. Call for each place in turn.
  void pack(std::uint32_t index, Bundle& bundle) {
    if (next_ == indexes_.size() || indexes_[next_] != index) return;
    pack_(*this, bundle);
    ++next_;
  }
  // To begin again at the first place.
  void rewind() { next_ = 0; }
  [[nodiscard]] bool empty() const { return indexes_.empty(); }

 private:
  Fields fields_;
  std::vector<std::uint32_t> indexes_;
  std::shared_ptr<const void> components_;
  void (*pack_)(const StoreSnapshot&, Bundle&);
  std::size_t next_ = 0;
};

}  // namespace patina
