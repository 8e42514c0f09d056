// Pads: things on the ground that offer what they store, and fresh items from a template.
#pragma once

#include <optional>

#include "server/game/setup.hpp"

namespace patina {

// A part.
struct Pad {
  static constexpr int max_count = 1'000'000;

  std::optional<TypeId> fresh{};
  int count = 0;
  Ticks respawn_ticks = 0;  // 0 for never.
};

struct Stock {
  int left = 0;
  Tick refill = Tick::never;

  static Fields fields() {
    return {field<&Stock::left>(28, "stock").within(any_count),
            field<&Stock::refill>(29, "refill", Audience::server)};
  }
};

// Counts one fresh item as taken. The first that is missing starts the wait for a refill.
void draw_stock(World& world, EntityId pad);

void add_pads(Setup& setup);

}  // namespace patina
