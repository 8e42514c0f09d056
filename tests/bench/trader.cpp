#include "tests/bench/trader.hpp"

#include <algorithm>

#include "client/core/items/item_prediction.hpp"

namespace patina {
namespace {

// As in `goods_types`.
constexpr int first_pack_slot = 3;
constexpr int pack_slots = 12;
// With more, it merges and does not split, so that a trade has room.
constexpr std::size_t ample_stacks = 5;

}  // namespace

Request Trader::choose(const Client& client, const Mirrored& self) {
  const Catalog& catalog = client.catalog();
  Goods goods = client.mirror().carried_by(self.id);
  std::erase_if(goods,
                [&](const Mirrored* item) { return catalog.type(item->type).traits.stack < 2; });

  if (!client.windows().empty()) {
    if (std::exchange(has_offered_, true) || goods.empty()) return {"accept"};
    return {"offer", {goods[random_.below(goods.size())]->id}};
  }
  has_offered_ = false;
  // Those who asked and were not answered at once may be far away by now.
  const auto asker = self.state.get<EntityId>(catalog.key(Role::trade_asker));
  if (asker != std::exchange(last_asker_, asker) && asker != EntityId::none)
    return {"trade", {asker}};
  if (goods.empty()) return {"craft", {std::string("scrap")}};

  // A trade takes six requests of two players, so one is begun that much more seldom.
  const std::uint64_t draw = random_.below(19);
  if (const auto request = draw == 18 ? ask_nearest(client, self) : std::nullopt) return *request;
  if (draw < 6) return move_one(goods, self.id);
  if (draw < 12) return split_one(client, goods);
  return {"craft", {std::string(random_.chance(0.8) ? "wire" : "scrap")}};
}

Request Trader::move_one(const Goods& goods, EntityId self) {
  int slot = first_pack_slot + static_cast<int>(random_.below(pack_slots));
  const auto is_there = [&slot](const Mirrored* item) {
    return held(item->location)->slot == slot;
  };
  for (int tries = 0; tries < pack_slots && std::ranges::any_of(goods, is_there); ++tries)
    slot = first_pack_slot + (slot + 1 - first_pack_slot) % pack_slots;
  return {"place", {goods[random_.below(goods.size())]->id, self, std::int64_t{slot + 1}}};
}

Request Trader::split_one(const Client& client, const Goods& goods) {
  for (std::size_t at = 1; goods.size() > ample_stacks && at < goods.size(); ++at) {
    const auto alike = std::ranges::find(goods, goods[at]->type, &Mirrored::type);
    if (*alike != goods[at]) return {"merge", {goods[at]->id, (*alike)->id}};
  }
  const auto quantity = [&](const Mirrored* item) {
    return placement_of(*item, client.catalog()).quantity;
  };
  const Mirrored* largest = std::ranges::max(goods, {}, quantity);
  return {"split", {largest->id, std::int64_t{std::max(quantity(largest) / 2, 1)}}};
}

std::optional<Request> Trader::ask_nearest(const Client& client, const Mirrored& self) {
  const Ground from = client.drawn(self);
  std::optional<std::pair<double, EntityId>> nearest;
  client.mirror().each_mover([&](const Mirrored& other) {
    const Vec2 at = std::get<Ground>(other.location).at;
    const std::pair rank{distance_squared(at, from.at), other.id};
    if (other.type == self.type && other.id != self.id && (!nearest || rank < *nearest) &&
        !other.state.get<bool>(client.catalog().key(Role::inert)) &&
        client.map().clear_between(from.at, at, from.floor)) {
      nearest = rank;
    }
  });
  if (!nearest) return std::nullopt;
  return Request{"trade", {nearest->second}};
}

}  // namespace patina
