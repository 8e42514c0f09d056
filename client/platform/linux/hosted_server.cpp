#include "client/platform/hosted_server.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <ranges>
#include <sstream>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/net/address.hpp"
#include "common/os/descriptor.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_line_bytes = 4096;
constexpr Time farewell_patience = std::chrono::seconds{30};

Result<fs::path> find_server() {
  std::error_code unreadable;
  std::vector folders{fs::read_symlink("/proc/self/exe", unreadable).parent_path()};
  const char* path = std::getenv("PATH");
  std::istringstream listed(path != nullptr ? path : "");
  for (std::string folder; std::getline(listed, folder, ':');) folders.emplace_back(folder);
  for (const fs::path& folder : folders) {
    fs::path program = folder / "patina-server";
    if (folder.is_absolute() && access(program.c_str(), X_OK) == 0) return program;
  }
  return fail("patina-server is not installed: it must be beside patina-client, or on the PATH");
}

// The password goes in a variable, where other users cannot see it.
std::vector<std::string> variables_with(const std::string& password) {
  constexpr std::string_view name = "PATINA_PASSWORD=";
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with(name)) variables.emplace_back(*entry);
  }
  if (!password.empty()) variables.push_back(std::string(name) + password);
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

class ChildServer final : public HostedServer {
 public:
  explicit ChildServer(Options options) : options_(std::move(options)) {}
  ~ChildServer() override;

  Result<> launch(int port);
  Result<> follow() override;
  [[nodiscard]] int port() const override { return port_; }
  [[nodiscard]] bool open_to_network() const override { return options_.open_to_network; }

 private:
  // False once the log has ended.
  bool read_log();

  Options options_;
  pid_t child_ = 0;
  Descriptor log_;
  std::string line_;
  std::string last_line_;
  bool picks_port_ = false;
  int port_ = 0;
};

Result<> ChildServer::launch(int port) {
  const auto program = find_server();
  PATINA_TRY(program);
  std::vector<std::string> words{*program,
                                 "--data",
                                 options_.data,
                                 "--bind",
                                 options_.open_to_network ? "0.0.0.0" : "127.0.0.1",
                                 "--port",
                                 std::to_string(port)};
  std::vector<std::string> variables = variables_with(options_.password);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return fail("no pipe: {}", std::strerror(errno));
  log_ = Descriptor(ends[0]);
  const Descriptor its_end(ends[1]);
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  fcntl(log_.number(), F_SETFL, O_NONBLOCK);
  const pid_t child = fork();
  if (child < 0) return fail("cannot start patina-server: {}", std::strerror(errno));
  if (child == 0) {
    // So that it saves and stops even if the client is killed.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(nothing.number(), STDIN_FILENO);
    dup2(its_end.number(), STDERR_FILENO);
    execve(arguments.front(), arguments.data(), environment.data());
    _exit(EXIT_FAILURE);
  }
  child_ = child;
  picks_port_ = port == 0;
  return {};
}

ChildServer::~ChildServer() {
  if (child_ == 0) return;
  kill(child_, SIGTERM);
  // One that takes longer goes on saving by itself.
  for (const Time end = steady_now() + farewell_patience; steady_now() < end;) {
    if (!read_log()) {
      waitpid(child_, nullptr, 0);
      return;
    }
    pollfd readable{log_.number(), POLLIN, 0};
    poll(&readable, 1, 100);
  }
}

bool ChildServer::read_log() {
  std::array<char, 4096> buffer{};
  ssize_t count = 0;
  while ((count = read(log_.number(), buffer.data(), buffer.size())) > 0) {
    const std::string_view text(buffer.data(), static_cast<std::size_t>(count));
    write_all(STDERR_FILENO, text);
    for (const char letter : text) {
      if (letter != '\n' && line_.size() < max_line_bytes) line_ += letter;
      if (letter != '\n') continue;
      last_line_ = std::exchange(line_, {});
      if (const std::size_t at = last_line_.find("listening on ");
          port_ == 0 && at != std::string::npos) {
        std::from_chars(last_line_.data() + last_line_.find(':', at) + 1,
                        last_line_.data() + last_line_.size(), port_);
      }
    }
  }
  return count < 0;
}

Result<> ChildServer::follow() {
  if (child_ != 0 && read_log()) return {};
  if (child_ != 0) waitpid(std::exchange(child_, 0), nullptr, 0);
  if (port_ == 0 && !picks_port_ && last_line_.find("the port is in use") != std::string::npos)
    return launch(0);
  if (last_line_.find("give another with --data") != std::string::npos)
    return fail("you are already hosting, in another window");
  return fail("the server has stopped{}{}", last_line_.empty() ? "" : ": ", last_line_);
}

}  // namespace

Result<std::unique_ptr<HostedServer>> HostedServer::start(const Options& options) {
  auto server = std::make_unique<ChildServer>(options);
  PATINA_TRY(server->launch(default_port));
  return server;
}

}  // namespace patina
