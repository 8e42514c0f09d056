#include "server/game/use/use.hpp"

#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/cues.hpp"
#include "server/game/gear/gear.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/stats/stats.hpp"
#include "server/game/transactions/stacks.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

// On a character who pressed just before the item was ready.
struct EarlyPress {
  EntityId item{};

  static Fields fields() { return {field<&EarlyPress::item>(35, "early_press", Audience::server)}; }
};

// A part.
struct Usable {
  double cooldown_seconds = 0;
  bool automatic = false;
  bool changes_item = false;
  std::vector<decltype(Behaviour::can_use)> behaviours{};
};

Ticks wait_for(const World& world, EntityId who, EntityId item) {
  const auto* cooldown = world.find<Cooldown>(item);
  const Tick item_ready = cooldown != nullptr ? cooldown->ready : Tick::never;
  return std::max(item_ready, world.get<Hands>(who).ready) - world.now();
}

Result<> put_rest_away(World& world, EntityId who, EntityId item) {
  const int rest = quantity_of(world, item) - 1;
  if (rest == 0 || !world.part<Usable>(item)->changes_item) return {};
  return transact(world, [&](Transaction& transaction) -> Result<> {
    const auto others = transaction.split(item, rest);
    PATINA_TRY(others);
    if (stow(transaction, *others, who, {.top_up = TopUp::never})) return {};
    return fail("you have no room for the rest of the stack");
  });
}

// A merge must not make an item ready sooner.
void keep_later_cooldown(World& world, EntityId from, EntityId into) {
  const auto* merged = world.find<Cooldown>(from);
  const auto* kept = world.find<Cooldown>(into);
  if (merged == nullptr || (kept != nullptr && kept->ready >= merged->ready)) return;
  const Cooldown later = *merged;
  world.write<Cooldown>(into) = later;
}

void use(World& world, EntityId who, EntityId item) {
  const auto would_act = [&](auto can_use) { return !can_use || can_use(world, item); };
  if (std::ranges::none_of(world.part<Usable>(item)->behaviours, would_act)) return;
  for (const auto& allows : world.resource<UseVetoes>().checks) {
    if (!allows(world, item, who)) return;
  }
  if (!explain_failure(world, who, put_rest_away(world, who, item))) return;
  mark_use(world, item);
  world.raise(ItemEvent{ItemEvent::Kind::used, item, who});
  world.settle();
}

void use_items(World& world) {
  for (const EntityId who : world.all_with<EarlyPress>()) {
    const auto* press = world.find<EarlyPress>(who);
    if (press == nullptr) continue;
    const EntityId item = press->item;
    const bool still_held = wielded_by(world, who) == item && world.part<Usable>(item) != nullptr &&
                            world.has<Hands>(who);
    if (still_held && wait_for(world, who, item) > 0) continue;
    world.remove<EarlyPress>(who);
    if (still_held) use(world, who, item);
  }

  for (const auto& [who, input] : world.resource<Intents>().list) {
    const bool pressed = input.pressed.has(Button::use);
    if (!pressed && !input.held.has(Button::use)) continue;
    const EntityId item = wielded_by(world, who);
    const auto* usable = world.part<Usable>(item);
    if (usable == nullptr || (!pressed && !usable->automatic) || !world.has<Hands>(who)) continue;
    const Ticks wait = wait_for(world, who, item);
    if (wait <= 0) {
      use(world, who, item);
    } else if (pressed && wait <= world.part<Dexterity>(who)->early_press_ticks) {
      world.write<EarlyPress>(who).item = item;
    }
  }
}

void follow_usable(World& world, const ItemEvent& event) {
  if (event.kind != ItemEvent::Kind::unequipped) return;
  world.remove<EarlyPress>(event.holder);
  // A pick-up is ready at once, so what is left of a change of slots goes with the item.
  const auto* hands = world.find<Hands>(event.holder);
  if (hands != nullptr && hands->ready > world.now() && world.part<Usable>(event.item) != nullptr &&
      holder_of(world.get<Place>(event.item).location) != event.holder) {
    Tick& ready = world.write<Cooldown>(event.item).ready;
    ready = std::max(ready, hands->ready);
  }
}

}  // namespace

UseHint& make_usable(Setup& setup, Type& type, const Behaviour& behaviour) {
  auto& usable = type.parts.find_or_add<Usable>();
  usable.cooldown_seconds = std::max(usable.cooldown_seconds, behaviour.cooldown_seconds);
  usable.automatic = usable.automatic || behaviour.automatic;
  usable.changes_item = usable.changes_item || behaviour.changes_item;
  usable.behaviours.push_back(behaviour.can_use);
  set_base(type, "cooldown", usable.cooldown_seconds);

  // One behaviour's needs are enough for a use, and the fewest are the likeliest to be met.
  std::optional<UseHint>& hint = setup.look(type).use;
  if (!hint) hint = {behaviour.needs};
  if (behaviour.needs.size() < hint->needs.size()) hint->needs = behaviour.needs;
  hint->automatic = usable.automatic;
  hint->cooldown_ticks = hinted(setup.world.rate().ticks(usable.cooldown_seconds));
  return *hint;
}

int hinted(Ticks ticks) { return static_cast<int>(std::min<Ticks>(ticks, 65535)); }

void mark_use(World& world, EntityId item) {
  const Ticks ticks = std::max<Ticks>(world.rate().ticks(stat(world, item, "cooldown")), 1);
  world.write<Cooldown>(item) = {world.now(), world.now() + ticks};
  show_cue(world, use_cue, world.type_of(item).id, whereabouts(world, item),
           wielder_of(world, item));
}

void add_use(Setup& setup) {
  add_wielding(setup);
  setup.world.add_resource<UseVetoes>();
  setup.world.declare<Cooldown>();
  setup.world.declare<EarlyPress>(is_not_the_world);
  setup.catalog.assign(Role::used, key_of<Cooldown>("used"));
  setup.catalog.assign(Role::ready, key_of<Cooldown>("ready"));
  setup.catalog.assign(Role::use_cue, use_cue);
  setup.catalog.meters.push_back({key_of<Cooldown>("used"), key_of<Cooldown>("ready")});
  setup.world.observe<ItemEvent>(follow_usable);
  on_merge(setup.world, keep_later_cooldown);
  declare_cue(setup.world, use_cue, "use");
  declare_stat(setup, "cooldown", "s");
  pass_to_held_items(setup, {"cooldown"});
  setup.update.add({.name = "use.press",
                    .sets = {sets::inputs},
                    .after = {"hands.drop"},
                    .run_alone = use_items});
}

}  // namespace patina
