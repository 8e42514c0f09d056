// A child process for tests, with pipes to it and a deadline on every wait. What cannot be done in
// time throws std::runtime_error with all that the child has printed, which fails the test.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <sys/types.h>

#include "common/tick.hpp"

namespace patina {

// Long enough for a loaded machine. Only a failing test waits for all of it.
inline constexpr Time patience = std::chrono::seconds{60};

// The path of one of the project's programs, such as "patina-server".
std::string program_path(std::string_view name);

struct Launch {
  std::vector<std::string> arguments{};  // The first is the program: a path, or a name on PATH.
  // Added to the test's own variables, of which the child gets all but PATINA_…. Unless they are
  // given here, HOME and the XDG folders are temporary ones, shared by a test's children.
  std::map<std::string, std::string> variables{};
  std::filesystem::path directory{};  // That HOME, unless given.
};

struct Outcome {
  int status = 0;  // The exit code, or 128 plus the signal that ended it.
  std::string output;
  std::string errors;
};

class Process {
 public:
  enum class Stream : std::uint8_t { output, errors };

  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills the child if it still runs. It also dies with the thread that started it.
  ~Process();

  // To standard input. What a child that has closed it cannot take is dropped.
  void write(std::string_view text);
  void close_input();
  void signal(int number);

  // The next line that contains `part`, without its line end. Earlier lines are passed over.
  std::string read_line(Stream stream, std::string_view part = {}, Time limit = patience);
  // All that the child has printed so far.
  [[nodiscard]] std::string text(Stream stream) const;

  [[nodiscard]] pid_t pid() const { return pid_; }
  bool running();
  Outcome wait(Time limit = patience);

 private:
  struct Capture {
    int pipe = -1;
    std::string text{};
    std::size_t read_bytes = 0;
    bool ended = false;
  };

  void capture(const std::stop_token& stop);
  [[noreturn]] void give_up(std::string_view waiting_for) const;

  std::string program_;
  pid_t pid_ = 0;
  std::optional<int> status_;
  int input_ = -1;
  mutable std::mutex mutex_;
  std::condition_variable grown_;
  std::array<Capture, 2> captures_;
  std::jthread reader_;
};

// Runs a program to its end, with `input` on its standard input.
Outcome run(const Launch& launch, std::string_view input = {}, Time limit = patience);

}  // namespace patina
