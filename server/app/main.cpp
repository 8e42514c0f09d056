// patina-server: the dedicated server, the bare simulation, replays and the content check.

#include <cstdio>
#include <exception>

#include <fcntl.h>
#include <unistd.h>

#include "server/app/command_line.hpp"
#include "server/app/log.hpp"
#include "server/app/offline.hpp"
#include "server/app/rerun.hpp"
#include "server/app/serve.hpp"
#include "server/app/signals.hpp"

namespace patina {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_settings = 2;

// Otherwise the UDP socket could take a closed one's number, and datagrams be read as commands.
void fill_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

Result<> perform(const Invocation& invocation) {
  const bool spectated = invocation.mode == Mode::replay && invocation.settings.serve;
  if (invocation.mode == Mode::run || spectated) take_over_signals();
  const Log log(invocation);
  if (invocation.mode == Mode::check) return check_packs(invocation.settings);
  if (invocation.mode == Mode::sim) return simulate(invocation.settings);
  if (spectated) return serve_replay(invocation.recording, invocation.settings);
  if (invocation.mode == Mode::replay)
    return check_replay(invocation.recording, invocation.settings);
  return serve(invocation.settings);
}

// With no prefix, so that editors can jump to a FILE:LINE at the start of a line.
int complain(const char* error, int status) {
  std::fprintf(stderr, "%s\n", error);
  return status;
}

int start(std::span<const std::string> arguments) {
  fill_standard_descriptors();
  std::vector<std::string> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);

  const auto invocation = read_invocation(arguments, environment);
  if (!invocation) return complain(invocation.error().c_str(), exit_bad_settings);
  if (invocation->reply)
    return std::fputs(invocation->reply->c_str(), stdout) < 0 ? exit_failed : 0;
  const Result<> done = perform(*invocation);
  return done ? 0 : complain(done.error().c_str(), exit_failed);
}

}  // namespace
}  // namespace patina

int main(int argc, char** argv) {
  try {
    return patina::start(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    return patina::complain(error.what(), patina::exit_failed);
  }
}
