#include "server/game/pickups/pads.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/items/read_items.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

constexpr Color spawn_pad_color{90, 170, 230};

void refill_pad(World& world, EntityId pad) {
  if (world.get<Stock>(pad).refill == Tick::never || world.get<Stock>(pad).refill > world.now()) {
    return;
  }
  world.write<Stock>(pad) = {world.part<Pad>(pad)->count};
}

// The stock is back at the end of a tick, to be taken in the next.
void await_pad_refill(World& world, EntityId id) {
  const auto* stock = world.find<Stock>(id);
  if (stock == nullptr) return;
  const Pad& pad = *world.part<Pad>(id);
  if (stock->left >= pad.count || pad.respawn_ticks == 0 || stock->refill != Tick::never) return;
  const Tick due = world.now() + pad.respawn_ticks - 1;
  world.write<Stock>(id).refill = due;
  world.at(due, {id, refill_pad});
}

void resume_refill(World& world, const Spawned& spawned) {
  const Tick refill = world.get<Stock>(spawned.id).refill;
  if (refill != Tick::never) world.at(refill, {spawned.id, refill_pad});
  await_pad_refill(world, spawned.id);
}

void read_pad(Setup& setup, Type& type, const Reader& reader) {
  Pad& pad = type.parts.emplace<Pad>();
  TypeLook& look = setup.look(type);
  look.pad = spawn_pad_color;
  look.shows_stored = true;
  if (type.part<Item>() != nullptr) return reader.reject("belongs on an object, not on an item");
  if (!reader["template"]) {
    if (type.part<Capacity>() == nullptr) reader.reject("needs a template, or an 'inventory' part");
    return;
  }
  pad.count = reader["count"].whole(1, Pad::max_count, 1);
  if (reader["respawn"]) {
    pad.respawn_ticks = setup.world.rate().ticks(reader["respawn"].number(interval_range));
  }
  pad.fresh = read_item_type(setup, reader["template"]);
  if (!pad.fresh) return;
  look.offer = {*pad.fresh, key_of<Stock>()};
  setup.world.starts_with(type, Stock{pad.count});
}

}  // namespace

void draw_stock(World& world, EntityId pad) {
  --world.write<Stock>(pad).left;
  await_pad_refill(world, pad);
}

void add_pads(Setup& setup) {
  setup.world.declare<Stock>(starts_with_it);
  setup.world.observe<Spawned, Stock>(resume_refill);
  setup.each_part("pickup", [&](Type& type, const Reader& part) { read_pad(setup, type, part); });

  Property stock = number_property<&Stock::left>([](const World& world, EntityId id) {
    return Range{0, static_cast<double>(world.part<Pad>(id)->count)};
  });
  stock.set = [set = stock.set](World& world, EntityId id, const Value& value) {
    return set(world, id, value).map([&] { await_pad_refill(world, id); });
  };
  add_property(setup.world, "stock", std::move(stock));
}

}  // namespace patina
