#include "server/app/io/signals.hpp"

#include <algorithm>
#include <csignal>

namespace patina {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  // A terminal that closes, unless the server was started with nohup.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

}  // namespace

void take_over_signals() {
  for (const int ignored : {SIGPIPE, SIGTTIN, SIGTTOU, SIGXFSZ}) std::signal(ignored, SIG_IGN);
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::optional<std::string_view> sleep_unless_stopped(Time time) {
  using namespace std::chrono_literals;
  time = std::max(time, Time::zero());
  const timespec timeout{.tv_sec = time / 1s, .tv_nsec = (time % 1s).count()};
  static const sigset_t signals = stop_signals();
  const int caught = sigtimedwait(&signals, nullptr, &timeout);
  if (caught < 0) return std::nullopt;
  if (caught == SIGHUP) return "SIGHUP";
  return caught == SIGTERM ? "SIGTERM" : "SIGINT";
}

}  // namespace patina
