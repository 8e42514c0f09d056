// Sends spdlog's default logger to standard error and perhaps a file, without ever waiting for
// either.
#pragma once

#include <string>

#include "server/app/settings/command_line.hpp"

namespace patina {

// While it lives. Lines that find a backlog full are dropped, and later counted in that log.
class Log {
 public:
  Log() = default;
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  // Begins with the invocation's warnings. Standard error is served even if the file is refused.
  Result<> open(const Invocation& invocation);
  // Logs why the program ends, unless the log is plain text on standard error alone. There the
  // reason is better printed bare, once all else is out.
  [[nodiscard]] bool take_last_error(const std::string& error) const;

 private:
  bool takes_last_error_ = false;
};

// Logs at any level, for lines that scripts wait for.
void announce(const std::string& line);

}  // namespace patina
