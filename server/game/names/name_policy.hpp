// Which new names are let in. This is decided before the simulation, which is given only the
// result, so a replay depends neither on these rules nor on the version of Unicode.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

class World;

// Fails for a name that is blank to the eye, or could forge a line of chat or of the log.
Result<> check_player_name(std::string_view name);

// For a name that passes that. It loses its invisible characters, and gets a number if it would
// pass for a keyword, the server, an id or a key, or is taken. Any thread may call it.
std::string choose_name(std::string_view wanted,
                        const std::function<bool(std::string_view)>& is_taken);

// Gives names to those who join in one tick.
class NameChooser {
 public:
  explicit NameChooser(const World& world) : world_(world) {}

  // As `choose_name`, where a name is taken if it would pass for another.
  std::string choose(std::string_view wanted);

 private:
  [[nodiscard]] bool is_taken(std::string_view name) const;

  const World& world_;
  std::set<std::string> chosen_;  // Their skeletons.
};

// Whether the console may add a player of exactly this name.
Result<> check_unmistakable(const World& world, std::string_view name);
// The same for anything else that it names. Only operators type those, so "a" may stand beside "A".
Result<> check_label(std::string_view name);

// For chat. An older save may have any name, so one that could mislead is spelled out in escapes.
std::string shown_name(std::string_view name);
// The same for the log, in quotes if it is more than a word.
std::string logged_name(std::string_view name);

}  // namespace patina
