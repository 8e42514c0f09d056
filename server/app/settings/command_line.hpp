// Works out what the server is to do: a flag beats a PATINA_… variable, which beats the config
// file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/app/settings/settings.hpp"

namespace patina {

struct Invocation {
  Mode mode = Mode::run;
  Settings settings{};
  std::string recording{};  // To replay.
  std::string command{};    // For admin: a line for the console.
  std::vector<std::string> warnings{};
  // To --help, --version or --print-config: print it, and do nothing else.
  std::optional<std::string> reply{};
};

const char* server_version();

// `arguments` are without the program's name; `environment` has entries as NAME=VALUE.
Result<Invocation> read_invocation(std::span<const std::string> arguments,
                                   std::span<const std::string> environment);

}  // namespace patina
