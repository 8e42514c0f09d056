#include "tests/bench/idle.hpp"

#include <csignal>
#include <thread>

#include "common/steady_now.hpp"
#include "server/persist/archive.hpp"
#include "tests/bench/cpu_time.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

struct IdleStats {
  double ready_ms = 0;
  double core_share = 0;
};

Result<IdleStats> run_idle(const Workload& workload, const TempFolder& data) {
  const Time launched = steady_now();
  ServerProcess server(
      {{"--data", data.path(), "--tick-rate", std::to_string(workload.rate.per_second), "--threads",
        std::to_string(workload.threads)}});
  const Time ready = steady_now();

  clockid_t clock{};
  if (clock_getcpuclockid(server.pid(), &clock) != 0) return fail("cannot read the server's clock");
  const Time cpu_before = read_clock(clock);
  std::this_thread::sleep_for(std::chrono::duration<double>(workload.seconds));
  const double share =
      to_seconds(read_clock(clock) - cpu_before) / to_seconds(steady_now() - ready);

  if (!server.running()) return fail("the server has ended early: {}", server.wait().errors);
  server.signal(SIGTERM);
  const Outcome outcome = server.wait();
  if (outcome.status != 0) return fail("the server has failed: {}", outcome.errors);
  return IdleStats{to_ms(ready - launched), share};
}

}  // namespace

Result<Figures> measure_idle(const Workload& workload) {
  const std::string program = program_path("patina-server");
  if (!std::filesystem::exists(program)) return fail("{} has not been built", program);
  const TempFolder data;
  const auto fresh = run_idle(workload, data);
  PATINA_TRY(fresh);
  if (!std::filesystem::exists(data.path() / Archive::file_name))
    return fail("the server left no save");
  const auto saved = run_idle(workload, data);
  PATINA_TRY(saved);
  return Figures{{"seconds", workload.seconds, "measured, after each start"},
                 {"fresh_ready_ms", fresh->ready_ms, "from launch until it listens, with no save"},
                 {"fresh_core_percent", fresh->core_share * 100, "of one core, from then on"},
                 {"saved_ready_ms", saved->ready_ms, "the same, on the save that it left"},
                 {"saved_core_percent", saved->core_share * 100, "of one core, from then on"}};
}

}  // namespace patina
