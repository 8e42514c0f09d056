// The whole game behind one door. It has no sockets and no clock: everything from outside enters
// through `step`, `command` or `apply`.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"
#include "common/tick_input.hpp"
#include "proto/storage/journey.hpp"
#include "server/sim/options.hpp"

namespace patina {

class Capture;
class Console;
class World;
struct SavedWorld;
struct Sources;

// The console's reply to one command.
struct Answer {
  bool ok = false;
  std::string json;  // One line, without its line end.
};

// Gives an answer that may take a while: nothing until it is there, unless told to wait.
using PendingAnswer = std::function<std::optional<Answer>(bool wait)>;

// An observer. It is told of all that has entered a simulation, right after it has.
struct Onlooker {
  std::function<void(const TickInput&)> stepped{};
  std::function<void(std::string_view line)> commanded{};
  std::function<void()> reloaded{};
  std::function<void(const ClusterInput&)> applied{};
};

class Simulation {
 public:
  // A longer console line is refused.
  static constexpr std::size_t max_command_bytes = 4096;

  // The error has a line for each fault in the content, as FILE:LINE: what is wrong.
  // A saved world brings its own map, seed and rate. Its players are all away.
  static Result<std::unique_ptr<Simulation>> create(SimOptions options,
                                                    const SavedWorld* saved = nullptr);
  // Goes on from a snapshot as if nothing had stopped, so its players stay in the game.
  static Result<std::unique_ptr<Simulation>> from_snapshot(SimOptions options,
                                                           const SavedWorld& snapshot);
  // Loads and checks the packs and all their maps. The value is a report for a person to read.
  static Result<std::string> check(const std::vector<std::string>& packs);

  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  // Runs one tick. Gives the character of each player who joined, or why there is none.
  std::vector<Result<EntityId>> step(const TickInput& input);
  // Runs one console line between ticks. Comments and blank lines get no answer.
  std::optional<Answer> command(std::string_view line);
  // The same, without waiting for a command that needs the disk. Empty where there is no answer.
  PendingAnswer start_command(std::string_view line);
  // Between ticks: what the other worlds of a cluster bring.
  void apply(const ClusterInput& input);
  // Every player's character as it would leave now, for a transient world to keep safe elsewhere.
  [[nodiscard]] std::vector<Journey> checkpoint() const;

  // Reads the packs again, and carries the game over into a new world: all of it, or with an error
  // nothing. Whatever referred to the old world must be renewed.
  Result<> reload() { return reload(options_.packs); }
  Result<> reload(const std::vector<std::string>& packs);
  // Counts the reloads.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  // Changes when a file of a loaded pack does.
  [[nodiscard]] std::uint64_t fingerprint_of_files() const;

  [[nodiscard]] const Sources& sources() const;
  // Between ticks: what a save lacks since the last call. Without `entities`, only the ledger.
  Capture capture(bool entities);
  // Between ticks: the whole world, without the ledger. It does not affect `capture`.
  // A save has no use for the transient keepsakes.
  [[nodiscard]] Capture snapshot(bool with_transient = true) const;
  void set_onlooker(Onlooker onlooker) { onlooker_ = std::move(onlooker); }

  // About what in the content was left out, as FILE:LINE: why, and what in the save is not in use.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  [[nodiscard]] const World& world() const;
  [[nodiscard]] TickRate rate() const;
  [[nodiscard]] const SimOptions& options() const { return options_; }
  // For the layers outside to add their own commands.
  Console& console();

 private:
  struct Parts;

  explicit Simulation(SimOptions options);
  // From `saved`, if it is given. No player has been sent away yet.
  static Result<std::unique_ptr<Simulation>> build(SimOptions options, const SavedWorld* saved);
  void adopt(std::unique_ptr<Parts> parts);
  void renew_mod_commands();

  SimOptions options_;
  std::unique_ptr<Console> console_;
  std::unique_ptr<Parts> parts_;
  std::uint64_t edition_ = 0;
  Onlooker onlooker_;
};

}  // namespace patina
