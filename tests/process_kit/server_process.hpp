// A running patina-server on a free loopback port, and its console.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/process_kit/process.hpp"

namespace patina {

class ServerProcess : public Process {
 public:
  // `launch.arguments` are further flags, such as {"--pack", "test"}. Returns once it listens.
  explicit ServerProcess(Launch launch = {});

  [[nodiscard]] std::uint16_t port() const { return port_; }
  // As HOST:PORT.
  [[nodiscard]] std::string address() const;

  // The console's answer to one command: a line of JSON.
  std::string ask(std::string_view command);
  // The answer's value: a string as it is, anything else as JSON. Throws if the command fails.
  std::string value(std::string_view command);

 private:
  std::uint16_t port_ = 0;
};

}  // namespace patina
