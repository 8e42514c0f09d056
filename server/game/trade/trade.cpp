#include "server/game/trade/trade.hpp"

#include <algorithm>

#include "server/game/audits.hpp"
#include "server/game/chests/access.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/trade/invitations.hpp"
#include "server/game/trade/trade_window.hpp"
#include "server/game/transactions/stacks.hpp"
#include "server/game/transactions/stowing.hpp"
#include "server/game/vetoes.hpp"
#include "server/game/windows/windows.hpp"

namespace patina {
namespace {

using Arguments = std::span<const Argument>;

// An acceptance looks for itself, so this only bounds how long a window is out of date.
constexpr double review_seconds = 0.15;

std::uint64_t fingerprint_of(const World& world, EntityId item) {
  std::uint64_t sum = mix(mix(raw(item), static_cast<std::uint64_t>(quantity_of(world, item))),
                          hash_of(stacking_state(world, item)));
  for (const EntityId inside : carried_by(world, item))
    sum += mix(raw(item), fingerprint_of(world, inside));
  return sum;
}

std::uint64_t fingerprint_of_offers(const World& world, EntityId who) {
  std::uint64_t sum = 0;
  for (const EntityId item : offers_of(world, who)) sum += fingerprint_of(world, item);
  return sum;
}

bool is_out_of_date(const World& world, EntityId who) {
  return world.get<Trading>(who).fingerprint != fingerprint_of_offers(world, who);
}

// Versions do not count up, so that a late acceptance cannot fit a later trade.
void start_version(World& world, EntityId who) {
  const Trading& before = world.get<Trading>(who);
  const std::uint64_t seed =
      mix(static_cast<std::uint64_t>(before.version), static_cast<std::uint64_t>(world.now()));
  const auto version = static_cast<int>(seed % 999'999'999) + 1;
  for (const EntityId side : {who, before.partner}) {
    const std::vector<EntityId> items = offers_of(world, side);
    const std::uint64_t fingerprint = fingerprint_of_offers(world, side);
    auto& trading = world.write<Trading>(side);
    trading = {trading.partner, {}, false, version, world.now(), fingerprint};
    for (const EntityId item : items) trading.offers.push_back({item});
  }
}

Result<EntityId> partner_of(const World& world, EntityId who) {
  const auto* trading = world.find<Trading>(who);
  if (trading == nullptr) return fail("you are not trading");
  PATINA_TRY(check_partners(world, who, trading->partner));
  return trading->partner;
}

Result<RequestValue> ask(World& world, EntityId who, Arguments arguments) {
  const auto other = std::get<EntityId>(arguments[0]);
  PATINA_TRY(check_partners(world, who, other));
  if (world.has<Trading>(who)) return fail("you are already trading");
  if (world.has<Trading>(other)) return fail("they are already trading");
  if (!invite(world, who, other)) return {};
  for (const auto& [side, partner] : {std::pair{who, other}, std::pair{other, who}}) {
    world.write<Trading>(side).partner = partner;
    show_window(world, side, trade_window_name);
  }
  start_version(world, who);
  return {};
}

Result<RequestValue> offer(World& world, EntityId who, Arguments arguments) {
  PATINA_TRY(partner_of(world, who));
  const auto item = std::get<EntityId>(arguments[0]);
  if (!is_belonging(world, who, item)) return fail("you can offer only what you carry");
  const std::vector<EntityId> offered = offers_of(world, who);
  for (const EntityId other : offered) {
    if (other == item || compartment_around(world, item, other) != nullptr)
      return fail("{} is already offered", label_of(world, item));
  }
  if (offered.size() == Trading::max_offers)
    return fail("you can offer {} things at once", Trading::max_offers);
  world.write<Trading>(who).offers.push_back({item});
  start_version(world, who);
  return {};
}

Result<RequestValue> withdraw(World& world, EntityId who, Arguments arguments) {
  PATINA_TRY(partner_of(world, who));
  const auto is_it = [&](const Trading::Offered& offered) {
    return offered.item == std::get<EntityId>(arguments[0]);
  };
  if (std::erase_if(world.write<Trading>(who).offers, is_it) == 0) return fail("it is not offered");
  start_version(world, who);
  return {};
}

// Both let go first, so that each may use the room that the other's things leave.
Result<> exchange(Transaction& trade, EntityId who, EntityId partner) {
  const World& world = trade.world();
  const std::array sides{std::pair{offers_of(world, who), partner},
                         std::pair{offers_of(world, partner), who}};
  for (const auto& [items, taker] : sides) {
    for (const EntityId item : items) PATINA_TRY(trade.set_down(item));
  }
  for (const auto& [items, taker] : sides) {
    for (const EntityId item : items) {
      const auto stowed = stow(trade, item, taker, {TopUp::last});
      if (!stowed)
        return fail("{} take it all: {}", taker == who ? "you cannot" : "they cannot",
                    stowed.error());
    }
  }
  return {};
}

void close(World& world, EntityId who) {
  world.remove<Trading>(who);
  hide_window(world, who, trade_window_name);
}

Result<RequestValue> accept(World& world, EntityId who, Arguments arguments) {
  const auto partner = partner_of(world, who);
  PATINA_TRY(partner);
  const bool has_changed = is_out_of_date(world, who) || is_out_of_date(world, *partner);
  if (!arguments.empty() &&
      (has_changed || std::get<std::int64_t>(arguments[0]) != world.get<Trading>(who).version)) {
    return fail("the offer has changed");
  }
  if (has_changed) start_version(world, who);
  if (!world.get<Trading>(*partner).accepted) {
    world.write<Trading>(who).accepted = true;
    return {};
  }
  PATINA_TRY(ask_vetoes(world, Traded{*partner, who}));
  PATINA_TRY(transact(
      world, [&](Transaction& trade) { return exchange(trade, who, *partner); }, "a trade"));
  close(world, who);
  close(world, *partner);
  world.raise(Traded{*partner, who});
  return {};
}

void review_trades(World& world) {
  if (world.store_of<Trading>().ids().empty()) return;
  const auto period = static_cast<std::uint64_t>(world.rate().ticks(review_seconds));
  for (const EntityId who : world.all_with<Trading>()) {
    if ((index_of(who) + static_cast<std::uint64_t>(world.now())) % period != 0 ||
        !world.has<Trading>(who)) {
      continue;
    }
    if (const auto partner = partner_of(world, who); !partner) {
      explain_failure(world, who, Result<>(fail("the trade is off: {}", partner.error())));
      end_trade(world, who, partner.error());
    } else if (is_out_of_date(world, who)) {
      start_version(world, who);
    }
  }
}

bool is_mutual(const World& world, EntityId who) {
  const Trading& own = world.get<Trading>(who);
  const auto* theirs = world.find<Trading>(own.partner);
  return theirs != nullptr && own.partner != who && theirs->partner == who &&
         theirs->version == own.version;
}

// The partner may be of a type that is missing, and a save may hold anything.
void end_if_one_sided(World& world, const Spawned& spawned) {
  if (!is_mutual(world, spawned.id)) close(world, spawned.id);
}

void audit_trades(const World& world, Faults& faults) {
  for (const EntityId who : world.store_of<Trading>().ids()) {
    if (!is_mutual(world, who))
      faults.push_back(fmt::format("{} is in a trade that its partner is not in", raw(who)));
  }
}

}  // namespace

// One that has gone into another offered thing goes with that.
std::vector<EntityId> offers_of(const World& world, EntityId who) {
  std::vector<EntityId> items;
  for (const auto& [item] : world.get<Trading>(who).offers) {
    if (is_belonging(world, who, item) && std::ranges::count(items, item) == 0)
      items.push_back(item);
  }
  std::erase_if(items, [&, all = items](EntityId item) {
    return std::ranges::any_of(
        all, [&](EntityId other) { return compartment_around(world, item, other) != nullptr; });
  });
  return items;
}

void end_trade(World& world, EntityId who, std::string_view why) {
  if (!world.has<Trading>(who)) return;
  const EntityId partner = world.get<Trading>(who).partner;
  close(world, who);
  close(world, partner);
  explain_failure(world, partner, Result<>(fail("the trade is off: {}", why)));
}

void add_trade(Setup& setup) {
  World& world = setup.world;
  world.declare_local<Trading>(is_not_the_world);
  world.add_resource<Vetoes<Traded>>();
  add_invitations(setup);
  add_trade_window(setup);
  add_audit(world, audit_trades);
  world.observe<Spawned, Trading>(end_if_one_sided);
  world.before_despawn(
      [](World& changed, EntityId id) { end_trade(changed, id, "they have gone"); });

  add_verb(setup, {"trade", {{"OTHER"}}, ask});
  add_verb(setup, {"offer", {{"ITEM"}}, offer});
  add_verb(setup, {"withdraw", {{"ITEM"}}, withdraw});
  add_verb(setup, {"accept", {{"VERSION", ArgumentKind::whole, any_number, true}}, accept});
  add_verb(setup, {"decline", {}, [](World& changed, EntityId who, Arguments) {
                     end_trade(changed, who, "they have declined");
                     forget_invitations(changed, who);
                     return Result<RequestValue>();
                   }});
  setup.update.add({.name = "trade.review",
                    .sets = {sets::timers},
                    .after = {"timers.ring"},
                    .run_alone = review_trades});
}

}  // namespace patina
