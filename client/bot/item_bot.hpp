// What a simulated player does with its things: it wears, attaches, stacks, stores, crafts and
// trades, through the requests and the windows that a person has.
#pragma once

#include <optional>

#include "client/core/client.hpp"
#include "client/core/items/item_view.hpp"
#include "common/random.hpp"

namespace patina {

// Whether it is worth keeping, though the use button does nothing with it.
bool is_goods(const TypeLook& type);

class ItemBot {
 public:
  explicit ItemBot(std::uint64_t seed) : random_(seed) {}

  // Call once a tick. It asks for something about twice a second, and never in a game without
  // goods.
  std::optional<Request> decide(const Client& client);

 private:
  std::optional<Request> use_window(const Client& client, const ItemView& items);
  std::optional<Request> use_container(const ItemView& items, const Mirrored& self);
  std::optional<Request> tidy(const ItemView& items, EntityId self);
  std::optional<Request> look_around(const Client& client, const Mirrored& self);

  Random random_;
  std::optional<std::uint32_t> catalog_;  // How many new ones had come when it last looked.
  bool has_goods_ = false;
};

}  // namespace patina
