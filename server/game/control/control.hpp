// What each character intends in this tick, whoever steers it.
#pragma once

#include <vector>

#include "common/tick_input.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct Intent {
  EntityId who{};
  Input input{};
};

// Anything may add to `list` before the inputs set. From then on it has at most one for each
// living character, by rising id. One without an intent stands still.
struct Intents {
  std::vector<Intent> list;
  std::vector<PlayerRequest> requests;  // Until the inputs set has applied them.
};

// On a character that can do nothing for now, such as a dead one.
struct Inert {
  bool inert = true;

  static Fields fields() { return {field<&Inert::inert>(46, "inert")}; }
};

// How far behind the world a character's player saw it, at the last use.
struct Lag {
  static constexpr double max_seconds = 0.3;

  double ticks = 0;

  static Fields fields() {
    return {field<&Lag::ticks>(47, "lag_ticks", Audience::server)
                .within({0, TickRate::max_per_second})};
  }
};

inline double lag_of(const Scope& scope, EntityId who) {
  const auto* lag = scope.find<Lag>(who);
  return lag != nullptr ? lag->ticks : 0;
}

// The controls of a character that the console steers. Moving and holding last until changed.
struct ConsoleInput {
  double move_x = 0;
  double move_y = 0;
  std::uint16_t aim = 0;  // 0 for none, or hundredths of a degree plus 1.
  std::uint8_t held = 0;
  std::uint8_t pressed = 0;
  int select = 0;  // From 1.
  // A request of one entity, for the next tick. As in saves of format 1, no verb means `transfer`.
  std::string verb{};
  EntityId argument{};

  static Fields fields() {
    return {
        field<&ConsoleInput::move_x>(40, "input_move_x", Audience::server),
        field<&ConsoleInput::move_y>(41, "input_move_y", Audience::server),
        field<&ConsoleInput::aim>(42, "input_aim", Audience::server).within({0, Angle::full_turn}),
        field<&ConsoleInput::held>(43, "input_held", Audience::server),
        field<&ConsoleInput::pressed>(44, "input_pressed", Audience::server),
        field<&ConsoleInput::select>(45, "input_select", Audience::server)
            .within({0, Input::max_slots}),
        field<&ConsoleInput::argument>(48, "input_transfer", Audience::server),
        field<&ConsoleInput::verb>(49, "input_verb", Audience::server)};
  }
};

void add_control(Setup& setup);

}  // namespace patina
