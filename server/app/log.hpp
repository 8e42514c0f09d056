// Sends spdlog's default logger to standard error, without ever waiting for its reader.
#pragma once

#include <string>

#include "server/app/command_line.hpp"

namespace patina {

// While it lives. Lines that find the backlog full are dropped, and later counted in the log.
class Log {
 public:
  // Begins with the invocation's warnings.
  explicit Log(const Invocation& invocation);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();
};

// Logs at any level, for lines that scripts wait for.
void announce(const std::string& line);

}  // namespace patina
