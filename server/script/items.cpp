// What scripts can do with stacks, transactions, modifiers, loot and requests.

#include <algorithm>

#include "common/text.hpp"
#include "proto/request_codec.hpp"
#include "server/game/control/control.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/game/loot/loot.hpp"
#include "server/game/pickups/giving.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/space.hpp"
#include "server/game/stats/modifiers.hpp"
#include "server/game/transactions/stowing.hpp"
#include "server/script/bindings.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

constexpr lua_Integer max_operations = 256;
// In instructions, for each stack that is touched.
constexpr std::int64_t stack_cost = 400;

std::string maker(lua_State* lua) { return "the mod " + Mod::of(lua).name(); }

int count_at(lua_State* lua, int index, int usual) {
  if (lua_isnoneornil(lua, index)) return usual;
  int is_whole = 0;
  const lua_Integer count = lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0 || count < 1 || static_cast<double>(count) > any_count.max)
    raise(lua, "a count must be a whole number from 1 to {}", any_count.max);
  return static_cast<int>(count);
}

Result<> check_taker(const World& world, EntityId holder) {
  if (world.has<Inert>(holder)) return fail("{} cannot take anything now", raw(holder));
  return {};
}

// Gives the stack that it has made or filled, if it has one to tell of.
using Operation = std::function<Result<EntityId>(Transaction&)>;

Result<EntityId> nothing(const Result<>& done) {
  return done.map([] { return EntityId::none; });
}

Operation giving(lua_State* lua, EntityId holder, TypeId type, int count) {
  const auto* item = Mod::of(lua).home().type(type).part<Item>();
  const int stacks = std::min(count / (item != nullptr ? item->traits.stack : 1), max_given_stacks);
  Mod::of(lua).charge(stack_cost * stacks);
  return [=](Transaction& in) {
    return nothing(
        check_taker(in.world(), holder).and_then([&] { return give(in, holder, type, count); }));
  };
}

// All of it, for a count of 0.
Result<EntityId> some_of(Transaction& in, EntityId item, int count) {
  PATINA_TRY(in.check_item(item));
  return count == 0 || count == quantity_of(in.world(), item) ? item : in.split(item, count);
}

// Its name and its arguments are on the stack, from `at` on.
Operation operation_at(lua_State* lua, int at, const World& world) {
  const std::string name(text_at(lua, at));
  const std::vector<std::string> names{"give",    "take",  "move",  "drop",
                                       "destroy", "split", "merge", "quantity"};
  if (std::ranges::count(names, name) == 0)
    raise(lua, "there is no operation '{}'{}", name, did_you_mean(name, names));
  Mod::of(lua).charge(stack_cost);
  const EntityId subject = entity_at(lua, at + 1, world);

  if (name == "give") return giving(lua, subject, type_at(lua, at + 2), count_at(lua, at + 3, 1));
  if (name == "take") {
    return [=, type = type_at(lua, at + 2), count = count_at(lua, at + 3, 1)](Transaction& in) {
      return nothing(take(in, subject, type, count));
    };
  }
  if (name == "move" || name == "merge") {
    return [=, merges = name == "merge", to = entity_at(lua, at + 2, world),
            count = count_at(lua, at + 3, 0)](Transaction& in) -> Result<EntityId> {
      if (merges)
        return in.merge(subject, to, count > 0 ? count : ItemTraits::max_stack).map([&](int) {
          return to;
        });
      PATINA_TRY(check_taker(in.world(), to));
      return some_of(in, subject, count).and_then([&](EntityId some) {
        return stow(in, some, to, {TopUp::last});
      });
    };
  }
  return [=, count = count_at(lua, at + 2, 0)](Transaction& in) -> Result<EntityId> {
    if (name == "quantity") return nothing(in.set_quantity(subject, count));
    if (name == "destroy")
      return nothing(in.destroy(subject, count > 0 ? count : quantity_of(in.world(), subject)));
    auto some = name == "drop" ? some_of(in, subject, count) : in.split(subject, count);
    PATINA_TRY(some);
    if (name == "drop") return in.set_down(*some).map([&] { return *some; });
    const EntityId holder = holder_of(in.world().get<Place>(subject).location);
    return holder != EntityId::none ? stow(in, *some, holder, {TopUp::never}) : some;
  };
}

int run_transaction(lua_State* lua) {
  World& world = to_change(lua);
  luaL_checktype(lua, 1, LUA_TTABLE);
  const auto count = static_cast<lua_Integer>(lua_rawlen(lua, 1));
  if (count > max_operations) raise(lua, "a transaction may have {} operations", max_operations);
  std::vector<Operation> operations;
  for (lua_Integer number = 1; number <= count; ++number) {
    lua_settop(lua, 1);
    if (lua_rawgeti(lua, 1, number) != LUA_TTABLE)
      raise(lua, "operation {} must be a list, such as {{ 'take', player, 'coin', 5 }}", number);
    for (lua_Integer part = 1; part <= 4; ++part) lua_rawgeti(lua, 2, part);
    operations.push_back(operation_at(lua, 3, world));
  }

  std::vector<EntityId> results;
  const auto run_all = [&](Transaction& in) -> Result<> {
    for (const Operation& operation : operations) {
      const auto result = operation(in);
      PATINA_TRY(result);
      results.push_back(*result);
    }
    return {};
  };
  if (const Result<> done = transact(world, run_all, maker(lua)); !done) return answer(lua, done);
  push_array(lua, results);
  return 1;
}

int give_to(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId holder = entity_at(lua, 1, world);
  const TypeId type = type_at(lua, 2);
  if (lua_isnoneornil(lua, 3)) {
    const auto made = give(world, holder, type);
    if (made) note_maker(world, *made, maker(lua));
    return answer(lua, made);
  }
  const Operation operation = giving(lua, holder, type, count_at(lua, 3, 1));
  const auto run = [&](Transaction& in) { return operation(in).map([](EntityId) {}); };
  return answer(lua, transact(world, run, maker(lua)));
}

int count(lua_State* lua) {
  const World& world = to_read(lua);
  const EntityId holder = entity_at(lua, 1, world);
  Mod::of(lua).charge(100 + 20 * std::ssize(carried_by(world, holder)));
  lua_pushinteger(lua, count_spare(world, holder, type_at(lua, 2)));
  return 1;
}

int modify_stats(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId id = entity_at(lua, 1, world);
  const std::string source(text_at(lua, 2));
  lua_settop(lua, 4);
  const Modifiers modifiers = modifiers_at(lua, 3, world);
  Ticks ticks = 0;
  each_member(lua, 4, {"seconds"}, [&](const std::string& /*key*/) {
    ticks = world.rate().ticks(number_at(lua, -1, interval_range.min, interval_range.max));
  });
  Mod::of(lua).charge(100);
  return answer(lua, modify(world, id, source, modifiers, ticks));
}

int loot(lua_State* lua) {
  World& world = to_change(lua);
  const auto table = or_raise(lua, find_loot_table(world, text_at(lua, 1), Mod::of(lua).name()));
  const EntityId where = entity_at(lua, 2, world);
  Mod::of(lua).charge(stack_cost * most_draws(world, table));
  push_array(lua, make_loot(world, table, where));
  return 1;
}

Argument argument_at(lua_State* lua, int index, ArgumentKind kind) {
  if (kind == ArgumentKind::text) return std::string(text_at(lua, index));
  if (kind == ArgumentKind::real) return number_at(lua, index, any_number.min, any_number.max);
  const std::int64_t whole = luaL_checkinteger(lua, index);
  return kind == ArgumentKind::whole ? Argument(whole) : Argument(static_cast<EntityId>(whole));
}

int request(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId who = entity_at(lua, 1, world);
  const Verb& verb = *or_raise(lua, find_verb(world, text_at(lua, 2)));
  Request asked{verb.name};
  for (int index = 3; index <= lua_gettop(lua); ++index) {
    if (asked.arguments.size() == verb.parameters.size())
      raise(lua, "'{}' was given too many arguments", verb.name);
    asked.arguments.push_back(
        argument_at(lua, index, verb.parameters[asked.arguments.size()].kind));
  }
  or_raise(lua, check_request(asked));
  Mod::of(lua).charge(stack_cost);
  const Result<RequestValue> outcome = apply_request(world, who, asked);
  if (!outcome || !*outcome) return answer(lua, outcome.map([](const RequestValue&) {}));
  std::visit([lua](const auto& value) { push_value(lua, value); }, **outcome);
  return 1;
}

}  // namespace

Modifiers modifiers_at(lua_State* lua, int index, const World& world) {
  Modifiers modifiers;
  each_member(lua, index, stat_names(world), [&](const std::string& stat_name) {
    Modifier& modifier = modifiers[stat_name];
    each_member(lua, -1, {"flat", "multiplier"}, [&](const std::string& part) {
      if (part == "flat") modifier.flat = number_at(lua, -1, -1e12, 1e12);
      if (part == "multiplier")
        modifier.multiplier = number_at(lua, -1, 0, Modifier::max_multiplier);
    });
  });
  return modifiers;
}

void bind_items(Binder& binder) {
  binder.functions({{"give", give_to},
                    {"count", count},
                    {"transact", run_transaction},
                    {"modify", modify_stats},
                    {"loot", loot},
                    {"request", request}});
}

}  // namespace patina
