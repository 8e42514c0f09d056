// A part of the arena's mod whose state must come through every crash and reload: what runs once, a
// timer, and a default that each edit changes.
#pragma once

#include <string>

#include "common/result.hpp"

namespace patina {

class World;

// To add to the pack's TOML, and to its main.lua.
std::string mod_state_content(int edition);
std::string mod_state_script();

Result<> check_mod_state(const World& world);

}  // namespace patina
