#include "tests/bench/stash.hpp"

#include <stdexcept>

#include "server/game/chests/stashes.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

constexpr const char* stash_content = R"(
[item.scrap]
stack = 50
weight = 0.5
[object.locker]
stash = { grid = [64, 64] }
)";

constexpr int few = 20;
constexpr int many = 2000;
constexpr std::int64_t free_slot = 4000;

struct StashCost {
  double bytes = 0;
  int items = 0;
};

// A second's traffic with the move, less a second's without.
StashCost cost_of_a_move(int size) {
  Scenario game({.content = stash_content, .audits = false});
  Actor& ada = game.join("ada", {20, 20});
  const EntityId locker = game.spawn("locker", {20.5, 20});
  game.value(fmt::format("request ada open {}", raw(locker)));
  const EntityId storage = storage_of(game.world(), ada, locker);
  std::vector<EntityId> items(static_cast<std::size_t>(size));
  for (EntityId& item : items) item = game.give(storage, "scrap");
  game.run_until([&] { return game.in_sync(ada); });
  // Until nothing is left to confirm or to time out.
  game.run(10s);

  const auto bytes_in_a_second = [&] {
    const std::uint64_t before = ada.client.received_bytes();
    game.run(1s);
    return static_cast<double>(ada.client.received_bytes() - before);
  };
  const auto placings = [&] {
    std::vector<Sequence> deltas;
    deltas.reserve(items.size());
    for (const EntityId item : items) deltas.push_back(ada.view_of(item).located_by);
    return deltas;
  };
  const double idle = bytes_in_a_second();
  const std::vector<Sequence> before = placings();
  ada.request("place", {items.front(), locker, free_slot});
  StashCost cost{bytes_in_a_second() - idle};
  if (held(ada.view_of(items.front()).location)->slot != free_slot - 1 || !game.in_sync(ada))
    throw std::runtime_error("the client has not seen the move");
  const std::vector<Sequence> after = placings();
  for (std::size_t at = 0; at < items.size(); ++at) cost.items += before[at] != after[at] ? 1 : 0;
  return cost;
}

}  // namespace

Figures measure_stash() {
  const StashCost small = cost_of_a_move(few);
  const StashCost large = cost_of_a_move(many);
  return {{"small_size", few, "items in the stash"},
          {"large_size", many, "items in the stash"},
          {"small_bytes", small.bytes, "sent for one move, with its reply and their seals"},
          {"large_bytes", large.bytes, "the same"},
          {"large_items_placed", large.items, "by the client, for that move"}};
}

}  // namespace patina
