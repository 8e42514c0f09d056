#include "server/ops/admin.hpp"

#include <spdlog/spdlog.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/ops/sockets.hpp"
#include "server/ops/tick_stats.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr const char* socket_name = "admin.sock";
// A comment to the console, so it takes no name that a mod's command could have.
constexpr const char* health_request = "#health";
constexpr const char* no_command = R"({"ok":false,"error":"the line has no command"})";

std::string as_word(const std::string& argument) {
  if (!argument.empty() && argument.find_first_of(" \t") == std::string::npos) return argument;
  std::string word = "\"";
  for (const char byte : argument) word += std::string(byte == '"' || byte == '\\', '\\') + byte;
  return word + '"';
}

Result<std::string> ask(const fs::path& data, const std::string& line, Time limit) {
  auto answer = exchange_on_path(data / socket_name, line + '\n', limit);
  if (answer && !answer->ends_with('\n')) answer = fail("it stopped before it answered");
  if (!answer) return fail("cannot ask the server in {}: {}", data.string(), answer.error());
  answer->pop_back();
  return answer;
}

}  // namespace

Result<std::unique_ptr<AdminSocket>> AdminSocket::open(const fs::path& data,
                                                       const TickStats& tick_stats) {
  const fs::path path = data / socket_name;
  auto listener = listen_on_path(path);
  if (!listener) return fail("cannot make the socket {}: {}", path.string(), listener.error());
  return std::unique_ptr<AdminSocket>(new AdminSocket(path, std::move(*listener), tick_stats));
}

AdminSocket::AdminSocket(fs::path path, Descriptor listener, const TickStats& tick_stats)
    : path_(std::move(path)),
      socket_(stamp_of(path_)),
      request_server_(std::move(listener),
                      {"\n", Simulation::max_command_bytes,
                       [&tick_stats](const std::string& request) -> std::optional<std::string> {
                         if (request != health_request) return std::nullopt;
                         return tick_stats.health_line(steady_now()) + '\n';
                       }}) {}

AdminSocket::~AdminSocket() {
  if (is_reachable()) unlink(path_.c_str());
}

bool AdminSocket::is_reachable() const {
  const auto now = stamp_of(path_);
  return now && socket_ && now->is_same_file(*socket_);
}

void AdminSocket::serve(Simulation& simulation, Time deadline) {
  while (pending_.size() < max_commands) {
    const auto call = request_server_.take();
    if (!call) break;
    spdlog::debug("admin: {}", printable(call->text));
    pending_.push_back({call->number, simulation.start_command(call->text)});
    if (steady_now() >= deadline) break;
  }
  std::erase_if(pending_, [this](const PendingCommand& command) {
    const auto answer = command.answer ? command.answer(false) : Answer{false, no_command};
    if (answer) request_server_.answer({command.call, answer->json + '\n'});
    return answer.has_value();
  });
}

Result<std::string> command_from(std::span<const std::string> arguments) {
  std::string line;
  for (const std::string& argument : arguments)
    line += arguments.size() == 1 ? std::string(trimmed(argument)) : as_word(argument) + ' ';
  line = std::string(trimmed(line));
  if (line.empty() || line.starts_with('#'))
    return fail("admin needs a console command, such as status or help");
  if (line.find_first_of("\r\n") != std::string::npos)
    return fail("admin takes one command, on one line");
  if (line.size() > Simulation::max_command_bytes)
    return fail("a command may have {} bytes", Simulation::max_command_bytes);
  return line;
}

Result<Answer> send_command(const fs::path& data, const std::string& line, Time limit) {
  return ask(data, line, limit).map([](const std::string& json) {
    return Answer{json.starts_with(R"({"ok":true)"), json};
  });
}

Result<std::string> ask_for_health(const fs::path& data, Time limit) {
  return ask(data, health_request, limit);
}

}  // namespace patina
