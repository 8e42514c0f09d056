// Finds packs on disk, and puts them in the order in which they load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/result.hpp"

namespace patina {

// The shipped pack that is played unless another game is asked for.
inline constexpr const char* default_game_pack = "base";

struct Pack {
  static constexpr std::size_t max_files = 10'000;

  std::string name{};
  std::filesystem::path folder{};
  std::filesystem::path manifest{};
  std::vector<std::string> needs{};
  std::vector<std::filesystem::path> files{};    // Its TOML files but pack.toml, by name.
  std::vector<std::filesystem::path> scripts{};  // Its Lua files, by name.
  bool asked_for = false;               // Or else it is the default game, or only required.
  bool is_game = false;                 // Its manifest has a `game` table.
  std::vector<std::string> sections{};  // Kinds of definition that its scripts read.
};

// The game, then the others that are asked for (each a folder, or the name of a shipped pack) in
// the order given, each after the packs that it requires. A required pack is looked for among those
// asked for, then beside the pack that requires it, then among the shipped ones. Those are in
// `shipped`, if given.
Result<std::vector<Pack>> find_packs(const std::vector<std::string>& asked_for,
                                     const std::filesystem::path& shipped = {});

// Of packs in that order: the game, after the games that it builds on.
std::vector<const Pack*> game_lineage(const std::vector<Pack>& packs);

// Changes whenever a file in one of these folders is added, removed or written. It heeds only
// the kinds that packs use, as a save or a log may lie among them.
std::uint64_t fingerprint(const std::vector<Pack>& packs);

}  // namespace patina
