// Works out what the server is to do: a flag beats a PATINA_… variable, which beats the config
// file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/app/settings.hpp"

namespace patina {

struct Invocation {
  Mode mode = Mode::run;
  Settings settings{};
  std::string recording{};  // To replay.
  std::vector<std::string> warnings{};
  std::optional<std::string> reply{};  // To --help or --version: print it, and do nothing else.
};

// `arguments` are without the program's name; `environment` has entries as NAME=VALUE.
Result<Invocation> read_invocation(std::span<const std::string> arguments,
                                   std::span<const std::string> environment);

}  // namespace patina
