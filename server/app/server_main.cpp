#include "server/app/server_main.hpp"

#include <cstdio>
#include <exception>

#include <fcntl.h>
#include <unistd.h>

#include "server/app/io/log.hpp"
#include "server/app/io/signals.hpp"
#include "server/app/modes/offline.hpp"
#include "server/app/modes/remote.hpp"
#include "server/app/modes/replay.hpp"
#include "server/app/modes/serve.hpp"
#include "server/app/settings/command_line.hpp"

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

Result<> perform(const Invocation& invocation, Log& log) {
  const bool spectated = invocation.mode == Mode::replay && invocation.settings.serve;
  if (invocation.mode == Mode::run || spectated) take_over_signals();
  PATINA_TRY(log.open(invocation));
  if (invocation.mode == Mode::admin) return administer(invocation.command, invocation.settings);
  if (invocation.mode == Mode::health) return check_health(invocation.settings);
  if (invocation.mode == Mode::check) return check_packs(invocation.settings);
  if (invocation.mode == Mode::sim) return simulate(invocation.settings);
  if (spectated) return serve_replay(invocation.recording, invocation.settings);
  if (invocation.mode == Mode::replay)
    return check_replay(invocation.recording, invocation.settings);
  return serve(invocation.settings);
}

// With no prefix, so that editors can jump to a FILE:LINE at the start of a line.
int report(const char* error, int status) {
  std::fprintf(stderr, "%s\n", error);
  return status;
}

int start(std::span<const std::string> arguments, const Game& game) {
  fill_standard_descriptors();
  std::vector<std::string> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);

  auto invocation = read_invocation(arguments, environment);
  if (!invocation) return report(invocation.error().c_str(), exit_bad_settings);
  if (invocation->reply) {
    for (const std::string& warning : invocation->warnings) report(warning.c_str(), 0);
    const Result<> printed = print_line(*invocation->reply);
    return printed ? 0 : report(printed.error().c_str(), exit_failed);
  }
  SimOptions& sim = invocation->settings.sim;
  sim.features = game.features;
  sim.packs.insert(sim.packs.begin(), game.packs.begin(), game.packs.end());

  std::optional<Log> log(std::in_place);
  const Result<> done = perform(*invocation, *log);
  if (done) return 0;
  if (log->take_last_error(done.error())) return exit_failed;
  log.reset();
  return report(done.error().c_str(), exit_failed);
}

}  // namespace

int server_main(int argc, const char* const* argv, const Game& game) {
  try {
    return start(std::vector<std::string>(argv + 1, argv + argc), game);
  } catch (const std::exception& error) {
    return report(error.what(), exit_failed);
  }
}

}  // namespace patina
