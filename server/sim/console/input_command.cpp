#include "server/game/control/control.hpp"
#include "server/game/hands/hands.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/walking/walking.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

std::optional<Button> button_named(std::string_view name) {
  if (name == "use") return Button::use;
  if (name == "reload") return Button::reload;
  if (name == "drop") return Button::drop;
  if (name == "interact") return Button::interact;
  return std::nullopt;
}

Result<> hold(Words& words, bool down, ConsoleInput& console_input) {
  const auto name = words.keyword("BUTTON");
  PATINA_TRY(name);
  const auto button = button_named(*name);
  if (!button) return fail("unknown button '{}': give use, reload, drop or interact", *name);
  Buttons held{console_input.held};
  if (down && !held.has(*button)) console_input.pressed |= raw(*button);
  if (down) held.add(*button);
  if (!down) held.remove(*button);
  console_input.held = held.bits;
  return {};
}

Result<> steer(Words& words, ConsoleInput& console_input) {
  const auto x = words.number("DX");
  PATINA_TRY(x);
  const auto y = words.number("DY");
  PATINA_TRY(y);
  constexpr double longest = 1e6;
  const double size = std::max(std::abs(*x), std::abs(*y));
  if (size > longest) return fail("DX and DY must be from -{0} to {0}", longest);
  console_input.move_x = size > 0 ? *x / size : 0;
  console_input.move_y = size > 0 ? *y / size : 0;
  return {};
}

Result<> read_action(const World& world, Words& words, int slots, ConsoleInput& console_input) {
  const auto action = words.keyword("ACTION");
  PATINA_TRY(action);
  if (const auto button = button_named(*action)) {
    console_input.pressed |= raw(*button);
    console_input.held &= static_cast<std::uint8_t>(~raw(*button));
    return {};
  }
  if (*action == "press" || *action == "release")
    return hold(words, *action == "press", console_input);
  if (*action == "move") return steer(words, console_input);
  if (*action == "select") {
    if (slots == 0) return fail("it has no slots to select");
    return words.whole("SLOT", 1, slots).map([&](auto slot) {
      console_input.select = static_cast<int>(slot);
    });
  }
  if (*action == "aim") {
    constexpr double farthest = 1e6;
    const auto degrees = words.number("DEGREES");
    PATINA_TRY(degrees);
    if (std::abs(*degrees) > farthest) return fail("DEGREES must be from -{0} to {0}", farthest);
    console_input.aim = static_cast<std::uint16_t>(Angle::from_degrees(*degrees).hundredths + 1);
    return {};
  }
  if (const auto verb = find_verb(world, *action);
      verb && (*verb)->parameters.size() == 1 &&
      (*verb)->parameters[0].kind == ArgumentKind::entity) {
    console_input.verb = *action == "transfer" ? "" : *action;
    return words.entity(world, (*verb)->parameters[0].name).map([&](EntityId argument) {
      console_input.argument = argument;
    });
  }
  return fail(
      "unknown action '{}': give use, reload, drop, interact, press, release, select, aim, "
      "move, or a verb such as transfer",
      *action);
}

Result<Json> input(World& world, Words& words) {
  const auto who = words.entity(world);
  PATINA_TRY(who);
  const bool has_hands = world.has<Hands>(*who);
  if (!has_hands && !world.has<Walker>(*who)) {
    return fail("{} ({}) takes no input", raw(*who), world.type_of(*who).name);
  }
  ConsoleInput console_input =
      world.has<ConsoleInput>(*who) ? world.get<ConsoleInput>(*who) : ConsoleInput{};
  PATINA_TRY(
      read_action(world, words, has_hands ? world.part<Capacity>(*who)->slots : 0, console_input));
  PATINA_TRY(words.finish());
  world.write<ConsoleInput>(*who) = console_input;
  return Json();
}

}  // namespace

void add_input_command(Console& console, World& world) {
  console.add_input(
      "input WHO ACTION",
      "for the next tick: use, reload, drop, interact, press BUTTON, release BUTTON, "
      "select SLOT, aim DEGREES, move DX DY, or a verb of one entity such as transfer ITEM",
      std::bind_front(input, std::ref(world)));
}

}  // namespace patina
