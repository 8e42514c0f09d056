#include "tests/process_kit/server_process.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

// Unless it is given a data folder, each has a fresh one.
Launch on_loopback(Launch launch) {
  static const TempFolder folders;
  static int count = 0;
  launch.variables.emplace("PATINA_DATA", folders.path() / std::to_string(++count));
  launch.arguments.insert(launch.arguments.begin(),
                          {program_path("patina-server"), "--bind", "127.0.0.1", "--port", "0"});
  return launch;
}

}  // namespace

ServerProcess::ServerProcess(Launch launch) : Process(on_loopback(std::move(launch))) {
  const std::string line = read_line(Stream::errors, "listening on 127.0.0.1:");
  port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
}

std::string ServerProcess::address() const { return fmt::format("127.0.0.1:{}", port_); }

std::string ServerProcess::ask(std::string_view command) {
  write(fmt::format("{}\n", command));
  return read_line(Stream::output);
}

std::string ServerProcess::value(std::string_view command) {
  const std::string line = ask(command);
  auto answer = nlohmann::json::parse(line);
  if (!answer.at("ok").get<bool>()) {
    throw std::runtime_error(fmt::format("'{}' failed: {}", command, line));
  }
  const nlohmann::json& found = answer["value"];
  return found.is_string() ? found.get<std::string>() : found.dump();
}

}  // namespace patina
