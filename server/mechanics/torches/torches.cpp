#include "server/mechanics/torches/torches.hpp"

#include "server/game/cues.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/moves.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

constexpr Key burn_out_cue{123};

// A part.
struct Torch {
  Ticks full_ticks = 0;
};

// A tick counts if the torch ends it in the hands. It has either `end` or `kept_ticks`.
struct TorchTime {
  std::int64_t seconds = 0;  // What is left, rounded up, for looks to show.
  Ticks kept_ticks = 0;      // What is left, while it is out.
  Tick end = Tick::never;    // While it burns: the first tick without it.

  static Fields fields() {
    return {field<&TorchTime::seconds>(120, "torch_seconds"),
            field<&TorchTime::kept_ticks>(121, "torch_ticks", Audience::server),
            field<&TorchTime::end>(122, "torch_end", Audience::server)};
  }

  [[nodiscard]] bool burns() const { return end != Tick::never; }
  // From the start of `tick` on.
  [[nodiscard]] Ticks left(Tick tick) const { return burns() ? end - tick : kept_ticks; }
};

std::int64_t whole_seconds(Ticks ticks, TickRate rate) {
  return (ticks + rate.per_second - 1) / rate.per_second;
}

void burn_down(World& world, EntityId torch);

void await_next_second(World& world, EntityId torch) {
  const auto& time = world.get<TorchTime>(torch);
  world.at(time.end - (time.seconds - 1) * world.rate().per_second - 1, {torch, burn_down});
}

// Runs at the end of a tick, so that tick counts. A timer from an earlier lighting finds nothing to
// do, and sets no other.
void burn_down(World& world, EntityId torch) {
  const auto& time = world.get<TorchTime>(torch);
  const std::int64_t seconds = whole_seconds(time.left(world.now() + 1), world.rate());
  if (seconds == time.seconds) return;
  if (seconds > 0) {
    world.write<TorchTime>(torch).seconds = seconds;
    return await_next_second(world, torch);
  }
  show_cue(world, burn_out_cue, world.type_of(torch).id, whereabouts(world, torch));
  world.despawn(torch);
}

// Lights it or puts it out, to match where it now is.
void tend(World& world, EntityId item) {
  const auto* torch = world.part<Torch>(item);
  if (torch == nullptr) return;
  auto& time = world.write<TorchTime>(item);
  // Its type may have been edited, and a save may hold any number.
  const Ticks left = std::clamp<Ticks>(time.left(world.now()), 1, torch->full_ticks);
  time = {whole_seconds(left, world.rate())};
  if (std::holds_alternative<Equipped>(world.get<Place>(item).location) && !is_away(world, item)) {
    time.end = world.now() + left;
    await_next_second(world, item);
  } else {
    time.kept_ticks = left;
  }
}

void read_torch(Setup& setup, Type& type, const Reader& reader) {
  if (type.part<Item>() == nullptr) return reader.reject("only an item can burn down");
  const TickRate rate = setup.world.rate();
  const Ticks ticks = rate.ticks(reader["seconds"].number(interval_range, 60));
  type.parts.emplace<Torch>(ticks);
  forbid_stacking(setup, type, "a torch");
  setup.world.starts_with(type, TorchTime{whole_seconds(ticks, rate), ticks});
  setup.look(type).counters.push_back(key_of<TorchTime>());
}

}  // namespace

void add_torches(Setup& setup) {
  World& world = setup.world;
  world.declare<TorchTime>(has_part<Torch>);
  declare_cue(world, burn_out_cue, "burn_out");
  world.observe<Spawned>([](World& changed, auto& event) { tend(changed, event.id); });
  world.observe<ItemEvent>([](World& changed, auto& event) { tend(changed, event.item); });
  const auto tend_hands = [](World& changed, const auto& event) {
    tend(changed, equipped_by(changed, event.id));
  };
  world.observe<Departed>(tend_hands);
  world.observe<Arrived>(tend_hands);
  setup.each_part("torch", [&](Type& type, const Reader& part) { read_torch(setup, type, part); });
}

}  // namespace patina
