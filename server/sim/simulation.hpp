// The whole game behind one door. It has no sockets and no clock: everything from outside enters
// through `step` or `command`.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/input.hpp"
#include "common/result.hpp"
#include "server/sim/options.hpp"

namespace patina {

class Console;
class World;

struct PlayerInput {
  EntityId player{};
  Input input{};
};

// Applied in this order.
struct TickInput {
  std::vector<EntityId> leaves{};
  std::vector<std::string> joins{};   // The players' names.
  std::vector<PlayerInput> inputs{};  // At most one for each player.
};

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

  // About what in the content was left out, as FILE:LINE: why.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  [[nodiscard]] const World& world() const;
  [[nodiscard]] TickRate rate() const;
  // For the layers outside to add their own commands.
  Console& console();

 private:
  struct Parts;

  explicit Simulation(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace patina
