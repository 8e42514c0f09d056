#include "tests/bench/child.hpp"

#include <csignal>
#include <cstdio>
#include <utility>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace patina {
namespace {

// Never returns or throws, as the stack above it is the parent's.
[[noreturn]] void live(pid_t parent, const std::function<Result<>()>& work) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const Result<> outcome = work();
  if (!outcome) std::fprintf(stderr, "patina-bench: %s\n", outcome.error().c_str());
  _exit(outcome ? 0 : 1);
}

pid_t start(const std::function<Result<>()>& work) {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) live(parent, work);
  return child;
}

}  // namespace

Child::Child(std::string name, const std::function<Result<>()>& work)
    : name_(std::move(name)), pid_(start(work)) {}

Child::~Child() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

Result<> Child::check() {
  if (pid_ < 0) return fail("cannot start a process for {}", name_);
  if (pid_ > 0 && waitpid(pid_, nullptr, WNOHANG) == 0) return {};
  pid_ = 0;
  return fail("the process of {} has ended early", name_);
}

}  // namespace patina
