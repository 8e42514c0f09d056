// The effects that content names in an `effects` table, such as `heal`. Features and mods add
// their own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

// `source` is the item or object that has the effect. It may be gone.
using GameEffect = std::function<void(World&, EntityId user, EntityId source)>;
using GameEffects = std::vector<GameEffect>;

// `read` is given the effect's value. It may give an empty function, for no effect.
void declare_game_effect(Setup& setup, std::string name,
                         std::function<GameEffect(const Reader&)> read);

// Fills `effects` once every effect is declared. An unknown one is left out with a warning.
void read_game_effects(Setup& setup, const Reader& table, GameEffects& effects);

void bring_about(World& world, const GameEffects& effects, EntityId user, EntityId source);

void add_game_effects(Setup& setup);

}  // namespace patina
