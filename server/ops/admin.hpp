// The console, over a Unix socket in the data folder: a line in, and a line of JSON out.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "common/os/file_stamp.hpp"
#include "server/ops/request_server.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class TickStats;

class AdminSocket {
 public:
  // Commands that may begin after one tick, or wait for the disk. The rest wait their turn.
  static constexpr std::size_t max_commands = 16;

  // The caller holds the folder's lock, so a socket that is there is a dead server's.
  // `tick_stats` outlives this.
  static Result<std::unique_ptr<AdminSocket>> open(const std::filesystem::path& data,
                                                   const TickStats& tick_stats);
  AdminSocket(const AdminSocket&) = delete;
  AdminSocket& operator=(const AdminSocket&) = delete;
  ~AdminSocket();

  // False once its socket has been removed from the folder.
  [[nodiscard]] bool is_reachable() const;
  // Between ticks. After `deadline`, it begins at most one command.
  void serve(Simulation& simulation, Time deadline);

 private:
  struct PendingCommand {
    std::uint64_t call = 0;
    PendingAnswer answer;
  };

  AdminSocket(std::filesystem::path path, Descriptor listener, const TickStats& tick_stats);

  std::filesystem::path path_;
  std::optional<FileStamp> socket_;
  RequestServer request_server_;
  std::vector<PendingCommand> pending_;
};

// A shell's arguments as one command. A single one is the line as it stands.
Result<std::string> command_from(std::span<const std::string> arguments);

// These two ask the server that runs in `data`, from another process.
Result<Answer> send_command(const std::filesystem::path& data, const std::string& line, Time limit);
// As `TickStats::health_line`. It is answered even while a tick hangs.
Result<std::string> ask_for_health(const std::filesystem::path& data, Time limit);

}  // namespace patina
