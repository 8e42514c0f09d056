#include "server/game/control/control.hpp"

#include "server/game/control/replies.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

void apply_console_inputs(Scope& scope) {
  for (const EntityId who : scope.all_with<ConsoleInput>()) {
    auto& console_input = scope.write<ConsoleInput>(who);
    Input input{{console_input.move_x, console_input.move_y},
                whereabouts(scope, who).facing,
                {console_input.held},
                {console_input.pressed}};
    if (console_input.aim > 0) input.aim = {static_cast<std::uint16_t>(console_input.aim - 1)};
    if (console_input.select > 0) input.select = static_cast<Slot>(console_input.select - 1);
    if (console_input.argument != EntityId::none) {
      const std::string verb = console_input.verb.empty() ? "transfer" : console_input.verb;
      scope.write_resource<Intents>().requests.push_back({who, {verb, {console_input.argument}}});
    }
    scope.write_resource<Intents>().list.push_back({who, input});

    console_input = {
        .move_x = console_input.move_x, .move_y = console_input.move_y, .held = console_input.held};
    if (input.move == Vec2{} && !input.held.any()) scope.remove<ConsoleInput>(who);
  }
}

// Of two intents for one character the later one counts, with the presses of both.
void order_intents(Scope& scope) {
  std::vector<Intent>& list = scope.write_resource<Intents>().list;
  if (!std::ranges::is_sorted(list, {}, &Intent::who)) {
    std::ranges::stable_sort(list, {}, &Intent::who);
  }
  for (std::size_t next = 1; next < list.size(); ++next) {
    if (list[next - 1].who != list[next].who) continue;
    list[next].input = absorb(list[next - 1].input, list[next].input);
    list[next - 1].who = EntityId::none;
  }
  std::erase_if(list, [&](const Intent& intent) {
    return on_ground(scope, intent.who) == nullptr || scope.has<Inert>(intent.who) ||
           scope.has<Away>(intent.who);
  });
}

void aim(Scope& scope) {
  for (const auto& [who, input] : scope.resource<Intents>().list) {
    const Ground* ground = on_ground(scope, who);
    if (ground == nullptr) continue;
    if (input.pressed.has(Button::use) || input.held.has(Button::use)) {
      const double behind =
          input.seen_tick > 0 ? static_cast<double>(scope.now()) - input.seen_tick : 0;
      scope.write<Lag>(who).ticks =
          std::clamp(behind, 0.0, Lag::max_seconds * scope.rate().per_second);
    }
    if (ground->facing == input.aim) continue;
    std::get<Ground>(scope.write<Place>(who).location).facing = input.aim;
  }
}

}  // namespace

void add_control(Setup& setup) {
  setup.world.declare_local<ConsoleInput>(is_not_the_world);
  setup.world.declare<Inert>();
  setup.world.declare_local<Lag>();
  setup.catalog.assign(Role::inert, key_of<Inert>());
  setup.world.add_resource<Intents>();
  setup.world.add_resource<Replies>();
  setup.update.add({.name = "control.puppets",
                    .sets = {sets::control},
                    .access = Access().reads<Place>().writes<ConsoleInput, Intents>(),
                    .run = apply_console_inputs});
  setup.update.add({.name = "control.order",
                    .after = {sets::control},
                    .before = {sets::inputs},
                    .access = Access().reads<Place, Inert, Away>().writes<Intents>(),
                    .run = order_intents});
  setup.update.add({.name = "control.aim",
                    .sets = {sets::inputs},
                    .access = Access().reads<Intents>().writes<Place, Lag>(),
                    .run = aim});
}

}  // namespace patina
