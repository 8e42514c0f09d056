// The whole game behind one door. It has no sockets and no clock: everything from outside enters
// through `step` or `command`.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"
#include "common/tick_input.hpp"
#include "server/sim/options.hpp"

namespace patina {

class Console;
class World;

// The console's reply to one command.
struct Answer {
  bool ok = false;
  std::string json;  // One line, without its line end.
};

class Simulation {
 public:
  // A longer console line is refused.
  static constexpr std::size_t max_command_bytes = 4096;

  // The error has a line for each fault in the content, as FILE:LINE: what is wrong.
  static Result<std::unique_ptr<Simulation>> create(const SimOptions& options);
  // Loads and checks the packs and all their maps. The value is a report for a person to read.
  static Result<std::string> check(const std::vector<std::string>& packs);

  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  // Runs one tick. Gives the character of each player who joined, or why there is none.
  std::vector<Result<EntityId>> step(const TickInput& input);
  // Runs one console line between ticks. Comments and blank lines get no answer.
  std::optional<Answer> command(std::string_view line);

  // Reads the packs again, and carries the game over into a new world: all of it, or with an error
  // nothing. Whatever referred to the old world must be renewed.
  Result<> reload();
  // Counts the reloads.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  // Changes when a file of a loaded pack does.
  [[nodiscard]] std::uint64_t fingerprint_of_files() const;

  // About what in the content was left out, as FILE:LINE: why.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  [[nodiscard]] const World& world() const;
  [[nodiscard]] TickRate rate() const;
  // For the layers outside to add their own commands.
  Console& console();

 private:
  struct Parts;

  explicit Simulation(SimOptions options);
  void adopt(std::unique_ptr<Parts> parts);
  void renew_mod_commands();

  SimOptions options_;
  std::unique_ptr<Console> console_;
  std::unique_ptr<Parts> parts_;
  std::vector<std::string> mod_commands_;
  std::uint64_t edition_ = 0;
};

}  // namespace patina
