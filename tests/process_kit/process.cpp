#include "tests/process_kit/process.hpp"

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Pipe {
  int from;
  int to;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  return {ends[0], ends[1]};
}

// No program under test reads or writes the user's own keys and caches, or another test's save.
const TempFolder& home_folder() {
  static const TempFolder home;
  return home;
}

std::vector<std::string> environment_of(Launch launch) {
  const TempFolder& home = home_folder();
  launch.variables.emplace("HOME", home.path());
  for (const char* name : {"XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"}) {
    launch.variables.emplace(name, home.path() / name);
  }
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::string name = text.substr(0, text.find('='));
    if (!name.starts_with("PATINA_") && !launch.variables.contains(name)) entries.push_back(text);
  }
  for (const auto& [name, value] : launch.variables) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string program_path(std::string_view name) {
  return fmt::format("{}/{}", PATINA_PROGRAM_DIR, name);
}

Process::Process(const Launch& launch) : program_(launch.arguments.at(0)) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<std::string> arguments = launch.arguments;
  const std::filesystem::path& directory =
      launch.directory.empty() ? home_folder().path() : launch.directory;
  std::vector<std::string> environment = environment_of(launch);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(environment);
  const std::string error_text = fmt::format("cannot start {}\n", program_);
  const Pipe input = open_pipe();
  const Pipe output = open_pipe();
  const Pipe errors = open_pipe();

  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), error_text);
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(input.from, STDIN_FILENO);
    dup2(output.to, STDOUT_FILENO);
    dup2(errors.to, STDERR_FILENO);
    if (chdir(directory.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    _exit(::write(STDERR_FILENO, error_text.data(), error_text.size()) > 0 ? 127 : 126);
  }

  for (const int childs_end : {input.from, output.to, errors.to}) close(childs_end);
  input_ = input.to;
  fcntl(input_, F_SETFL, O_NONBLOCK);
  captures_[raw(Stream::output)].pipe = output.from;
  captures_[raw(Stream::errors)].pipe = errors.from;
  reader_ = std::jthread([this](const std::stop_token& stop) { capture(stop); });
}

Process::~Process() {
  if (running()) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  reader_ = {};
  close_input();
  for (const Capture& stream : captures_) close(stream.pipe);
}

void Process::write(std::string_view text) {
  const auto deadline = Clock::now() + patience;
  while (!text.empty()) {
    const ssize_t written = ::write(input_, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EAGAIN) {
      return;
    } else if (Clock::now() > deadline) {
      give_up("read its input");
    } else {
      std::this_thread::sleep_for(1ms);
    }
  }
}

void Process::close_input() {
  if (input_ >= 0) close(input_);
  input_ = -1;
}

void Process::signal(int number) {
  if (running()) kill(pid_, number);
}

std::string Process::read_line(Stream stream, std::string_view part, Time limit) {
  std::unique_lock lock(mutex_);
  Capture& from = captures_[raw(stream)];
  std::optional<std::string> found;
  grown_.wait_for(lock, limit, [&] {
    while (!found) {
      const std::size_t end = from.text.find('\n', from.read_bytes);
      if (end == std::string::npos) return from.ended;
      std::string line = from.text.substr(from.read_bytes, end - from.read_bytes);
      from.read_bytes = end + 1;
      if (line.find(part) != std::string::npos) found = std::move(line);
    }
    return true;
  });
  lock.unlock();
  if (!found) give_up(fmt::format("print a line with '{}'", part));
  return *found;
}

std::string Process::text(Stream stream) const {
  const std::scoped_lock lock(mutex_);
  return captures_[raw(stream)].text;
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

Outcome Process::wait(Time limit) {
  const auto deadline = Clock::now() + limit;
  while (running()) {
    if (Clock::now() > deadline) give_up("exit");
    std::this_thread::sleep_for(2ms);
  }
  std::unique_lock lock(mutex_);
  const bool closed =
      grown_.wait_until(lock, deadline, [&] { return captures_[0].ended && captures_[1].ended; });
  lock.unlock();
  if (!closed) give_up("end its own children");
  return {*status_, text(Stream::output), text(Stream::errors)};
}

// On its own thread, so that the child never waits for the test to read.
void Process::capture(const std::stop_token& stop) {
  std::array<pollfd, 2> pipes{{{captures_[0].pipe, POLLIN, 0}, {captures_[1].pipe, POLLIN, 0}}};
  std::array<char, 65536> block{};
  while (!stop.stop_requested() && (pipes[0].fd >= 0 || pipes[1].fd >= 0)) {
    if (poll(pipes.data(), pipes.size(), 50) <= 0) continue;
    for (std::size_t i = 0; i < pipes.size(); ++i) {
      if (pipes[i].revents == 0) continue;
      const ssize_t count = read(pipes[i].fd, block.data(), block.size());
      const std::scoped_lock lock(mutex_);
      if (count > 0) {
        captures_[i].text.append(block.data(), static_cast<std::size_t>(count));
      } else {
        captures_[i].ended = true;
        pipes[i].fd = -1;
      }
    }
    grown_.notify_all();
  }
}

void Process::give_up(std::string_view waiting_for) const {
  throw std::runtime_error(fmt::format("{} did not {}\n--- output\n{}--- errors\n{}", program_,
                                       waiting_for, text(Stream::output), text(Stream::errors)));
}

Outcome run(const Launch& launch, std::string_view input, Time limit) {
  Process process(launch);
  process.write(input);
  process.close_input();
  return process.wait(limit);
}

}  // namespace patina
