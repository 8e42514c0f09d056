// What scripts can do with stacks, transactions, modifiers, loot and requests.

#include <algorithm>
#include <array>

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
#include "server/script/sandbox.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

constexpr lua_Integer max_operations = 256;
// In instructions, for each stack that is touched.
constexpr std::int64_t stack_cost = 400;

std::string maker(lua_State* lua) { return "the mod " + Mod::of(lua).name(); }

Result<int> count_at(lua_State* lua, int index) {
  int is_whole = 0;
  const lua_Integer count = lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0 || count < 1 || static_cast<double>(count) > any_count.max)
    return fail("the count must be a whole number from 1 to {}", any_count.max);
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

// What an operation takes between its subject and its count.
enum class Object : std::uint8_t { none, type, entity };

struct Signature {
  std::string_view name;
  Object object = Object::none;
  bool needs_count = false;
};

constexpr std::array<Signature, 8> signatures{{{"give", Object::type},
                                               {"take", Object::type},
                                               {"move", Object::entity},
                                               {"merge", Object::entity},
                                               {"drop"},
                                               {"destroy"},
                                               {"split", Object::none, true},
                                               {"quantity", Object::none, true}}};

struct Operands {
  EntityId subject{};
  TypeId type{};
  EntityId other{};
  int count = 0;  // 0 if it is left out.
};

Result<Signature> find_signature(std::string_view name) {
  std::vector<std::string> names;
  for (const Signature& signature : signatures) {
    if (signature.name == name) return signature;
    names.emplace_back(signature.name);
  }
  return fail("there is no operation '{}'{}", name, did_you_mean(name, names));
}

Result<EntityId> operand_entity(lua_State* lua, int index, const World& world) {
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0) return fail("an entity is expected, not {}", luaL_typename(lua, index));
  const auto id = static_cast<EntityId>(number);
  if (!world.alive(id) || id == the_world) return fail("there is no entity {}", number);
  return id;
}

// They are the rest of the stack, from `at` on.
Result<Operands> operands_at(lua_State* lua, int at, const Signature& signature,
                             const World& world) {
  const auto subject = operand_entity(lua, at++, world);
  PATINA_TRY(subject);
  Operands operands{*subject};
  if (signature.object == Object::entity) {
    const auto other = operand_entity(lua, at++, world);
    PATINA_TRY(other);
    operands.other = *other;
  } else if (signature.object == Object::type) {
    if (lua_type(lua, at) != LUA_TSTRING)
      return fail("a type's name is expected, not {}", luaL_typename(lua, at));
    const auto type = world.resource<Mods>().types->find(text_at(lua, at++), Mod::of(lua).name());
    PATINA_TRY(type);
    operands.type = static_cast<TypeId>(*type);
  }
  if (lua_gettop(lua) > at) return fail("'{}' was given too many arguments", signature.name);
  if (lua_isnoneornil(lua, at)) {
    if (signature.needs_count) return fail("'{}' needs a count", signature.name);
    return operands;
  }
  return count_at(lua, at).map([&](int count) {
    operands.count = count;
    return operands;
  });
}

Result<EntityId> apply(Transaction& in, std::string_view name, const Operands& operands) {
  const auto [subject, type, other, count] = operands;
  if (name == "take") return nothing(take(in, subject, type, std::max(count, 1)));
  if (name == "quantity") return nothing(in.set_quantity(subject, count));
  if (name == "destroy")
    return nothing(in.destroy(subject, count > 0 ? count : quantity_of(in.world(), subject)));
  if (name == "merge") {
    PATINA_TRY(in.merge(subject, other, count > 0 ? count : ItemTraits::max_stack));
    return other;
  }
  auto some = name == "split" ? in.split(subject, count) : some_of(in, subject, count);
  PATINA_TRY(some);
  if (name == "drop") return in.set_down(*some).map([&] { return *some; });
  if (name == "move") {
    PATINA_TRY(check_taker(in.world(), other));
    return stow(in, *some, other, {TopUp::last});
  }
  const EntityId holder = holder_of(in.world().get<Place>(subject).location);
  return holder != EntityId::none ? stow(in, *some, holder, {TopUp::never}) : some;
}

Result<Operation> operation_at(lua_State* lua, int at, std::string_view name, const World& world) {
  const auto signature = find_signature(name);
  PATINA_TRY(signature);
  const auto operands = operands_at(lua, at, *signature, world);
  PATINA_TRY(operands);
  Mod::of(lua).charge(stack_cost);
  if (name == "give")
    return giving(lua, operands->subject, operands->type, std::max(operands->count, 1));
  return Operation([known = signature->name, given = *operands](Transaction& in) {
    return apply(in, known, given);
  });
}

// Of a table that must be a list. Nils before its last value count.
Result<lua_Integer> length_of_list(lua_State* lua, int table) {
  if (!lua_istable(lua, table))
    return fail("a list is expected, not {}", luaL_typename(lua, table));
  push_sorted_keys(lua, table);
  lua_Integer length = 0;
  for (lua_Integer index = 1; lua_rawgeti(lua, -1, index) != LUA_TNIL; ++index, lua_pop(lua, 1)) {
    if (lua_type(lua, -1) == LUA_TSTRING) return fail("unknown key '{}'", text_at(lua, -1));
    if (lua_isinteger(lua, -1) == 0 || lua_tointeger(lua, -1) < 1)
      return fail("a list is expected, with keys from 1 on");
    length = std::max(length, lua_tointeger(lua, -1));
  }
  lua_pop(lua, 2);
  return length;
}

// From the list on top of the stack.
Result<Operation> listed_operation(lua_State* lua, const World& world) {
  // One more than any operation has, so that too many are noticed.
  constexpr lua_Integer max_parts = 5;
  constexpr const char* example = "write it like { 'take', player, 'coin', 5 }";
  const int list = lua_gettop(lua);
  const auto length = length_of_list(lua, list);
  if (!length) return fail("{}: {}", length.error(), example);
  for (lua_Integer part = 1; part <= std::min(*length, max_parts); ++part)
    lua_rawgeti(lua, list, part);
  if (lua_type(lua, list + 1) != LUA_TSTRING) return fail("its name is missing: {}", example);
  return operation_at(lua, list + 2, text_at(lua, list + 1), world);
}

int run_transaction(lua_State* lua) {
  World& world = to_change(lua);
  const auto count = length_of_list(lua, 1);
  if (!count) raise(lua, "{}: write it like {{ {{ 'take', player, 'coin', 5 }} }}", count.error());
  if (*count > max_operations) raise(lua, "a transaction may have {} operations", max_operations);
  std::vector<Operation> operations;
  for (lua_Integer number = 1; number <= *count; ++number) {
    lua_settop(lua, 1);
    lua_rawgeti(lua, 1, number);
    auto operation = listed_operation(lua, world);
    if (!operation) raise(lua, "operation {}: {}", number, operation.error());
    operations.push_back(std::move(*operation));
  }

  std::vector<EntityId> stacks;
  const auto run_all = [&](Transaction& in) -> Result<> {
    for (const Operation& operation : operations) {
      const auto stack = operation(in);
      PATINA_TRY(stack);
      stacks.push_back(*stack);
    }
    return {};
  };
  if (const Result<> done = transact(world, run_all, maker(lua)); !done) {
    const int values = answer(lua, done);
    // A veto refuses the whole of it.
    if (stacks.size() == operations.size()) return values;
    lua_pushinteger(lua, std::ssize(stacks) + 1);
    return values + 1;
  }
  lua_createtable(lua, static_cast<int>(stacks.size()), 0);
  lua_Integer number = 0;
  for (const EntityId stack : stacks) {
    stack != EntityId::none ? push(lua, stack) : lua_pushboolean(lua, 1);
    lua_rawseti(lua, -2, ++number);
  }
  return 1;
}

int give_to(lua_State* lua) {
  World& world = to_change(lua);
  const EntityId holder = entity_at(lua, 1, world);
  const TypeId type = type_at(lua, 2);
  if (!lua_isnoneornil(lua, 3)) return run_operation(lua, "give");
  return answer_made(lua, give(world, holder, type));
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

int answer_made(lua_State* lua, const Result<EntityId>& made) {
  if (made) note_maker(Mod::of(lua).home(), *made, maker(lua));
  return answer(lua, made);
}

int run_operation(lua_State* lua, const char* name) {
  World& world = to_change(lua);
  const Operation operation = or_raise(lua, operation_at(lua, 1, name, world));
  const auto run = [&](Transaction& in) { return operation(in).map([](EntityId) {}); };
  return answer(lua, transact(world, run, maker(lua)));
}

Modifiers modifiers_at(lua_State* lua, int index, const World& world) {
  Modifiers modifiers;
  each_member(lua, index, stat_names(world), [&](const std::string& stat_name) {
    if (!lua_istable(lua, -1))
      raise(lua, "'{}' must be a table, such as {{ multiplier = 1.5 }} or {{ flat = 1 }}",
            stat_name);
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
