// The console, over a Unix socket in the data folder: a line in, and a line of JSON out.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "common/file_stamp.hpp"
#include "server/ops/switchboard.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class Pulse;

class AdminDesk {
 public:
  // Commands that may begin after one tick, or wait for the disk. The rest wait their turn.
  static constexpr std::size_t max_commands = 16;

  // The caller holds the folder's lock, so a socket that is there is a dead server's.
  // The pulse outlives this.
  static Result<std::unique_ptr<AdminDesk>> open(const std::filesystem::path& data,
                                                 const Pulse& pulse);
  AdminDesk(const AdminDesk&) = delete;
  AdminDesk& operator=(const AdminDesk&) = delete;
  ~AdminDesk();

  // False once its socket has been removed from the folder.
  [[nodiscard]] bool is_reachable() const;
  // Between ticks. After `deadline`, it begins at most one command.
  void serve(Simulation& simulation, Time deadline);

 private:
  struct Errand {
    std::uint64_t call = 0;
    PendingAnswer answer;
  };

  AdminDesk(std::filesystem::path path, Descriptor listener, const Pulse& pulse);

  std::filesystem::path path_;
  std::optional<FileStamp> socket_;
  Switchboard switchboard_;
  std::vector<Errand> errands_;
};

// A shell's arguments as one command. A single one is the line as it stands.
Result<std::string> command_from(std::span<const std::string> arguments);

// These two ask the server that runs in `data`, from another process.
Result<Answer> send_command(const std::filesystem::path& data, const std::string& line, Time limit);
// As `Pulse::health_line`. It is answered even while a tick hangs.
Result<std::string> ask_for_health(const std::filesystem::path& data, Time limit);

}  // namespace patina
