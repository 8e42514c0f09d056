#include "tests/cluster_kit/postgres_process.hpp"

#include <csignal>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "tests/cluster_kit/tcp_relay.hpp"
#include "tests/process_kit/eventually.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

// Debian keeps them off the PATH. Empty if there is none.
fs::path postgres_programs() {
  std::error_code ignored;
  for (const auto& version : fs::directory_iterator("/usr/lib/postgresql", ignored)) {
    if (fs::exists(version.path() / "bin/postgres")) return version.path() / "bin";
  }
  return {};
}

// PostgreSQL refuses to run as root.
Launch postgres_program(const char* name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), postgres_programs() / name);
  if (geteuid() == 0) {
    arguments.insert(arguments.begin(), {"setpriv", "--reuid=nobody", "--regid=nogroup",
                                         "--clear-groups", "--pdeathsig=keep"});
  }
  return {.arguments = std::move(arguments), .directory = "/"};
}

}  // namespace

std::uint16_t free_tcp_port() { return listen_on_loopback().second; }

bool PostgresProcess::is_installed() { return !postgres_programs().empty(); }

PostgresProcess::PostgresProcess() {
  fs::permissions(folder_.path(), fs::perms::all);
  const std::string secret = folder_.write("password", password);
  fs::permissions(secret, fs::perms::others_read, fs::perm_options::add);
  const Outcome made =
      run(postgres_program("initdb", {"-D", folder_.path() / "data", "-U", "patina", "--pwfile",
                                      secret, "-A", "scram-sha-256", "--no-locale", "--no-sync"}));
  if (made.status != 0) throw std::runtime_error(made.errors);
  start();
}

PostgresProcess::~PostgresProcess() {
  if (!process_) return;
  process_->signal(SIGQUIT);
  eventually([this] { return !process_->running(); });
}

// It refuses to start while a process of the last one is still ending.
void PostgresProcess::start() {
  const bool is_ready = eventually([this] {
    if (!process_ || !process_->running()) {
      process_.emplace(postgres_program(
          "postgres", {"-D", folder_.path() / "data", "-h", "127.0.0.1", "-p",
                       std::to_string(port_), "-k", "", "-c", "dynamic_shared_memory_type=mmap"}));
    }
    return process_->text(Process::Stream::errors).find("ready to accept") != std::string::npos;
  });
  if (!is_ready) throw std::runtime_error(process_->text(Process::Stream::errors));
}

void PostgresProcess::kill() {
  process_->signal(SIGSTOP);
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process_->pid()));
  for (pid_t child = 0; children >> child;) ::kill(child, SIGKILL);
  process_.reset();
}

std::string PostgresProcess::url(std::optional<std::uint16_t> relay) const {
  return fmt::format("postgresql://patina:{}@127.0.0.1:{}/postgres?sslmode=disable", password,
                     relay.value_or(port_));
}

}  // namespace patina
