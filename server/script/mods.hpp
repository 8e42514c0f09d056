// Lua mods: every pack that has scripts gets a Lua state of its own.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/game/setup.hpp"

namespace patina {

// Runs the top level of each pack's main.lua. A mod may not take one of the `reserved` commands.
void add_mods(Setup& setup, std::vector<std::string> reserved_commands);
// Once the world has its entities: calls each `on_world_created` that is due, and each
// `on_script_loaded`. It fails if one of the former does, and the world must then be thrown away.
Result<> start_mods(World& world);

struct ModReport {
  std::string name{};
  std::size_t memory_bytes = 0;
  std::uint64_t calls = 0;  // Into its Lua state.
  // The first of each, as FILE:LINE: what happened.
  std::vector<std::string> errors{};
  std::vector<std::string> warnings{};
  std::uint64_t error_count = 0;  // With the repeats.
  Time busy{};                    // By the machine's clock, so nothing in the game may follow it.
};

std::vector<ModReport> report_on_mods(const World& world);

struct ModCommand {
  std::string usage;  // Its first word is its name.
  std::string summary;
};

std::vector<ModCommand> commands_of_mods(const World& world);
Result<nlohmann::ordered_json> run_mod_command(World& world, const std::string& name,
                                               const std::vector<std::string>& words);

// Every function, method and constant that scripts can use, such as patina.spawn and Schedule:add.
std::vector<std::string> script_api();

}  // namespace patina
