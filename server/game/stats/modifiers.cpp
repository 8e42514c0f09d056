#include "server/game/stats/modifiers.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/ecs/alarm.hpp"

namespace patina {
namespace {

struct OwnModifiers {
  struct Given {
    std::string source{};
    std::string stat{};
    double flat = 0;
    double multiplier = 1;
    Tick end = Tick::never;  // The first tick without it.

    static Fields fields() {
      return {field<&Given::source>(raw(modifier_keys::source), "source"),
              field<&Given::stat>(raw(modifier_keys::stat), "stat"),
              field<&Given::flat>(raw(modifier_keys::flat), "flat"),
              field<&Given::multiplier>(raw(modifier_keys::multiplier), "multiplier")
                  .within({0, Modifier::max_multiplier}),
              field<&Given::end>(raw(modifier_keys::end), "end")};
    }
  };

  std::vector<Given> list{};  // By source, and then by stat.
  Alarm alarm{};

  static Fields fields() {
    return {list_field<&OwnModifiers::list>(207, "own_modifiers", Audience::everyone)};
  }
};

void end_modifiers(World& world, EntityId id);

void await_modifier_end(World& world, EntityId id) {
  const auto* own = world.find<OwnModifiers>(id);
  if (own == nullptr) return;
  if (own->list.empty()) return world.remove<OwnModifiers>(id);
  for (const OwnModifiers::Given& given : own->list) {
    if (given.end != Tick::never)
      world.write<OwnModifiers>(id).alarm.set(world, given.end - 1, {id, end_modifiers});
  }
}

void end_modifiers(World& world, EntityId id) {
  if (!world.has<OwnModifiers>(id)) return;
  auto& own = world.write<OwnModifiers>(id);
  own.alarm.note_ring(world.now());
  const auto is_over = [&](const OwnModifiers::Given& given) {
    return given.end != Tick::never && given.end <= world.now() + 1;
  };
  if (std::erase_if(own.list, is_over) > 0) world.raise(ModifiersChanged{id});
  await_modifier_end(world, id);
}

}  // namespace

Result<> modify(World& world, EntityId id, const std::string& source, const Modifiers& modifiers,
                Ticks ticks) {
  if (source.empty() || source.size() > max_source_bytes || printable(source) != source)
    return fail("a modifier's source is one line of 1 to {} bytes", max_source_bytes);
  const auto* own = world.find<OwnModifiers>(id);
  std::vector<OwnModifiers::Given> list = own != nullptr ? own->list : OwnModifiers().list;
  const auto earlier = std::ranges::equal_range(list, source, {}, &OwnModifiers::Given::source);
  auto next = list.erase(earlier.begin(), earlier.end());
  const Tick end = ticks > 0 ? world.now() + ticks : Tick::never;
  for (const auto& [stat_name, modifier] : modifiers)
    next = list.insert(next, {source, stat_name, modifier.flat, modifier.multiplier, end}) + 1;
  if (list.size() > max_own_modifiers)
    return fail("one entity can have {} modifiers", max_own_modifiers);

  world.write<OwnModifiers>(id).list = std::move(list);
  await_modifier_end(world, id);
  world.raise(ModifiersChanged{id});
  return {};
}

void add_own_modifiers(const Scope& scope, EntityId id, std::string_view stat, Modifier& total) {
  const auto* own = scope.find<OwnModifiers>(id);
  if (own == nullptr) return;
  for (const OwnModifiers::Given& given : own->list) {
    if (given.stat == stat) total.add({given.flat, given.multiplier});
  }
}

void add_modifiers(Setup& setup) {
  setup.world.declare<OwnModifiers>(is_not_the_world);
  setup.catalog.assign(Role::modifiers, key_of<OwnModifiers>());
  setup.world.observe<Spawned, OwnModifiers>(
      [](World& world, auto& event) { await_modifier_end(world, event.id); });
}

}  // namespace patina
