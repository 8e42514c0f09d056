#include "server/app/serve.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/steady_now.hpp"
#include "server/app/doors.hpp"
#include "server/app/hosted_world.hpp"
#include "server/app/inlet.hpp"
#include "server/app/loop/pacer.hpp"
#include "server/app/outlet.hpp"
#include "server/app/signals.hpp"
#include "server/app/watch.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr int max_commands_per_tick = 256;
constexpr Time warning_period = 5s;
constexpr Time farewell_time = 1s;

class Loop {
 public:
  Loop(HostedWorld& world, EnetTransport& transport, Server& server, Watch* watch)
      : world_(world),
        transport_(transport),
        server_(server),
        watch_(watch),
        receive_buffer_bytes_(transport.buffers().receive_bytes),
        pacer_(world.simulation().rate(), steady_now()) {}

  // Gives the signal that ended it.
  std::string_view run() {
    while (true) {
      if (const auto signal = sleep_until_due()) return *signal;
      const Time now = steady_now();
      skipped_ += pacer_.begin_tick(now);
      server_.tick(now);
      answer_commands();
      if (watch_ != nullptr) watch_->look(now);
      world_.keep_up(now);
      warn(now);
    }
  }

 private:
  std::optional<std::string_view> sleep_until_due() {
    const bool draining = !fits_a_tick(receive_buffer_bytes_, server_.players());
    while (true) {
      const Time left = pacer_.deadline() - steady_now();
      const auto signal = sleep_unless_stopped(draining ? std::min(left, drain_period) : left);
      const Time now = steady_now();
      if (signal || now >= pacer_.deadline()) return signal;
      if (draining) server_.receive(now);
    }
  }

  // Commands wait while nobody reads the answers, while the next tick is due, and behind one that
  // waits for the disk.
  void answer_commands() {
    for (int count = 0; count < max_commands_per_tick && !answers_.full(); ++count) {
      if (!pending_) {
        const auto line = commands_.take();
        if (!line) return;
        pending_ = world_.simulation().start_command(*line);
        if (!pending_) continue;
      }
      const auto answer = pending_(false);
      if (!answer) return;
      pending_ = nullptr;
      answers_.write(answer->json + '\n');
      if (steady_now() >= pacer_.deadline()) return;
    }
  }

  void warn(Time now) {
    const std::uint64_t new_errors = transport_.socket_errors() - warned_errors_;
    if (now < quiet_until_ || (skipped_ == 0 && new_errors == 0)) return;
    quiet_until_ = now + warning_period;
    if (skipped_ > 0) {
      spdlog::warn("the server fell behind and skipped {} ticks", std::exchange(skipped_, 0));
    }
    if (new_errors > 0) {
      spdlog::warn("datagrams lost as too large to read or impossible to send: {}", new_errors);
      warned_errors_ += new_errors;
    }
  }

  HostedWorld& world_;
  EnetTransport& transport_;
  Server& server_;
  Watch* watch_;
  std::size_t receive_buffer_bytes_;
  Pacer pacer_;
  Inlet commands_{LineReader(STDIN_FILENO, Simulation::max_command_bytes)};
  PendingAnswer pending_;
  Outlet answers_{STDOUT_FILENO};
  Ticks skipped_ = 0;
  std::uint64_t warned_errors_ = 0;
  Time quiet_until_{};
};

void log_buffers(SocketBuffers buffers, std::size_t max_players) {
  spdlog::info("socket buffers: {} KiB to receive, {} KiB to send{}", buffers.receive_bytes / 1024,
               buffers.send_bytes / 1024,
               fits_a_tick(buffers.receive_bytes, max_players)
                   ? ""
                   : "; when nearly full of players the server also reads between ticks, which a "
                     "higher net.core.rmem_max would spare it");
}

}  // namespace

Result<> serve(const Settings& settings) {
  // The port comes first, so that a second server fails before it loads a world.
  const auto transport = listen(settings);
  PATINA_TRY(transport);
  auto world = HostedWorld::open(settings, false);
  PATINA_TRY(world);
  auto entrance = open_entrance(settings);
  PATINA_TRY(entrance);
  Simulation& simulation = world->simulation();
  std::optional<Watch> watch;
  if (settings.watch) watch.emplace(simulation);
  Server server(simulation, **transport, settings.server, std::move(*entrance));

  const SimOptions& options = simulation.options();
  spdlog::info("map {}, seed {}, {} ticks a second, up to {} players", options.map, options.seed,
               options.rate.per_second, settings.server.max_players);
  log_buffers((*transport)->buffers(), settings.server.max_players);
  announce_address(**transport);

  Loop loop(*world, **transport, server, watch ? &*watch : nullptr);
  spdlog::info("stopping on {}", loop.run());
  server.shut_down("the server is shutting down");
  Result<> closed = world->close();
  (*transport)->linger(farewell_time);
  return closed;
}

}  // namespace patina
