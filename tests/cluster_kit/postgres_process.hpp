// A PostgreSQL of a test's own, on a free loopback port.
#pragma once

#include <optional>

#include "tests/process_kit/process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {

// One that nothing listens on at this moment.
std::uint16_t free_tcp_port();

class PostgresProcess {
 public:
  static constexpr const char* password = "s3cret-of-the-database";
  static constexpr const char* missing =
      "there is no PostgreSQL: `scripts/install-packages cluster` installs it";

  static bool is_installed();

  // Makes a database, and returns once that takes connections.
  PostgresProcess();
  PostgresProcess(const PostgresProcess&) = delete;
  PostgresProcess& operator=(const PostgresProcess&) = delete;
  ~PostgresProcess();

  void start();
  // All of its processes, with SIGKILL.
  void kill();

  [[nodiscard]] std::uint16_t port() const { return port_; }
  // By way of that port, if one is given.
  [[nodiscard]] std::string url(std::optional<std::uint16_t> relay = {}) const;

 private:
  TempFolder folder_;
  std::uint16_t port_ = free_tcp_port();
  std::optional<Process> process_;
};

}  // namespace patina
