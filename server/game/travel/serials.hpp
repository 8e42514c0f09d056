// An item's identity in the whole cluster. Its id changes with every journey, and this does not.
#pragma once

#include <string>
#include <string_view>

#include "server/game/setup.hpp"

namespace patina {

// On an item that has travelled: the world that it first left, that departure, and its id there.
struct Serial {
  static constexpr std::string_view name = "cluster_serial";

  std::string text{};

  static Fields fields() {
    return {field<&Serial::text>(235, name, Audience::server).in_stacks(Stacking::own)};
  }
};

std::string first_serial(std::string_view world, std::int64_t departure, EntityId item);
// EntityId::none if this world has no such item.
EntityId find_serial(const World& world, std::string_view serial);
void remove_serial(World& world, EntityId item);

void add_serials(Setup& setup);

}  // namespace patina
