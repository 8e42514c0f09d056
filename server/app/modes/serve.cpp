#include "server/app/modes/serve.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/app/cluster_start.hpp"
#include "server/app/hosted_world.hpp"
#include "server/app/io/async_reader.hpp"
#include "server/app/io/async_writer.hpp"
#include "server/app/io/log.hpp"
#include "server/app/io/signals.hpp"
#include "server/app/listeners.hpp"
#include "server/app/loop/pacer.hpp"
#include "server/app/pack_watcher.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/setup.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/monitor.hpp"
#include "server/ops/watchdog.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr int max_commands_per_tick = 256;
constexpr Time warning_period = 5s;

// Nothing else would ever end a transient world.
std::chrono::seconds empty_limit_of(const Settings& settings) {
  const std::chrono::seconds limit{settings.stop_when_empty_seconds};
  return limit == 0s && settings.cluster.is_transient ? 60s : limit;
}

class Loop {
 public:
  Loop(const Settings& settings, HostedWorld& world, GamePorts& ports, Server& server,
       ClusterLink* cluster, TickStats& tick_stats, std::optional<TcpPort> http)
      : world_(world),
        ports_(ports),
        transport_(ports.udp()),
        server_(server),
        cluster_(cluster),
        is_transient_(settings.cluster.is_transient),
        tick_stats_(tick_stats),
        data_(settings.data),
        empty_limit_(empty_limit_of(settings)),
        receive_buffer_bytes_(transport_.buffers().receive_bytes),
        pacer_(world.simulation().rate(), steady_now()) {
    tick_stats.start(world.simulation().rate(), beat(), steady_now());
    if (settings.watch) watch_.emplace(world.simulation());
    if (!data_.empty()) open_admin_socket();
    if (http) open_monitor(std::move(*http), settings.server.max_players);
  }

  // Gives what ended it. With an error, the cluster has taken the world from this server.
  Result<std::string> run(Agones* agones) {
    const PeriodicThread watchdog = start_watchdog(tick_stats_);
    while (true) {
      if (const auto signal = sleep_until_due()) return fmt::format("on {}", *signal);
      const Time now = steady_now();
      skipped_ += pacer_.begin_tick(now);
      PATINA_TRY(tick(now));
      warn(now);
      const bool has_party = is_transient_ && cluster_->has_had_arrivals();
      if (agones != nullptr && has_party) agones->allocate();
      if (!peopled_at_ && (has_party || (agones != nullptr && agones->is_allocated())))
        peopled_at_ = now;
      if (is_deserted(now)) return fmt::format("after {} s without players", empty_limit_.count());
    }
  }

 private:
  // A full disk has no room for the socket, and must not keep a world from being served.
  void open_admin_socket() {
    admin_.reset();
    auto opened = AdminSocket::open(data_, tick_stats_);
    if (!opened)
      return spdlog::error("{}; admin will not reach this server", printable(opened.error()));
    admin_ = std::move(*opened);
  }

  // Whatever removed the save may have taken the socket with it.
  void follow_rewrites() {
    const std::uint64_t rewrites = world_.saver().rewrites();
    if (std::exchange(rewrites_seen_, rewrites) != rewrites && !(admin_ && admin_->is_reachable()))
      open_admin_socket();
  }

  void open_monitor(TcpPort http, std::size_t max_players) {
    const Simulation& simulation = world_.simulation();
    monitor_.emplace(std::move(http.socket), tick_stats_,
                     Profile{server_version(), simulation.options().map, max_players}, [&] {
                       WorldStats stats =
                           count_world(simulation, server_, transport_, world_.saver());
                       if (cluster_ != nullptr) stats.cluster = cluster_->stats();
                       return stats;
                     });
    announce(fmt::format("serving /healthz, /metrics and /status at http://{}",
                         to_string(http.address)));
  }

  Result<> tick(Time now) {
    const auto enter = [this](Phase phase) { tick_stats_.enter(phase, steady_now()); };
    enter(Phase::receive);
    server_.receive(now);
    enter(Phase::simulate);
    server_.simulate();
    enter(Phase::replicate);
    server_.replicate();
    enter(Phase::flush);
    server_.flush();
    enter(Phase::console);
    if (admin_) admin_->serve(world_.simulation(), pacer_.deadline());
    answer_commands();
    enter(Phase::watch);
    if (watch_) watch_->look(now);
    enter(Phase::save);
    if (cluster_ != nullptr) {
      PATINA_TRY(cluster_->keep_up(now));
      ports_.trust_pages(cluster_->web_addresses());
    }
    world_.keep_up(now);
    follow_rewrites();
    enter(Phase::census);
    if (monitor_) monitor_->keep_up();
    tick_stats_.end_tick(beat(), steady_now());
    return {};
  }

  [[nodiscard]] Heartbeat beat() const {
    return {world_.simulation().world().now() - 1, skipped_, server_.players(), world_.saved_tick(),
            server_.join_stats().has_room};
  }

  // A server that nobody has joined or been sent to is waiting, not deserted. One whose saves fail
  // must stay.
  bool is_deserted(Time now) {
    if (server_.players() > 0) peopled_at_ = now;
    if (empty_limit_ == 0s || !peopled_at_ || now - *peopled_at_ < empty_limit_) return false;
    const std::string health = tick_stats_.health_line(now);
    return health == TickStats::healthy || health == TickStats::no_room;
  }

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
    const Ticks new_skips = skipped_ - warned_skips_;
    if (now < quiet_until_ || (new_skips == 0 && new_errors == 0)) return;
    quiet_until_ = now + warning_period;
    if (new_skips > 0) {
      spdlog::warn("the server fell behind and skipped {} ticks", new_skips);
      warned_skips_ = skipped_;
    }
    if (new_errors > 0) {
      spdlog::warn("datagrams lost as too large to read or impossible to send: {}", new_errors);
      warned_errors_ += new_errors;
    }
  }

  HostedWorld& world_;
  GamePorts& ports_;
  EnetTransport& transport_;
  Server& server_;
  ClusterLink* cluster_;
  bool is_transient_;
  TickStats& tick_stats_;
  std::optional<PackWatcher> watch_;
  std::unique_ptr<AdminSocket> admin_;
  std::optional<Monitor> monitor_;
  std::string data_;
  std::uint64_t rewrites_seen_ = 0;
  std::chrono::seconds empty_limit_;
  std::optional<Time> peopled_at_;
  std::size_t receive_buffer_bytes_;
  Pacer pacer_;
  AsyncReader commands_{LineReader(STDIN_FILENO, Simulation::max_command_bytes)};
  PendingAnswer pending_;
  AsyncWriter answers_{STDOUT_FILENO};
  Ticks skipped_ = 0;
  Ticks warned_skips_ = 0;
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

// As a feature, so that the world of each reload has it too.
Settings listing_systems(Settings settings, RunningSystems& systems) {
  settings.sim.features.emplace_back(
      [&systems](Setup& setup) { setup.world.add_resource<RunningSystems*>(&systems); });
  return settings;
}

}  // namespace

Result<> serve(const Settings& settings) {
  // The ports come first, so that a second server fails before it loads a world.
  const auto opened = GamePorts::open(settings);
  PATINA_TRY(opened);
  GamePorts& ports = **opened;
  auto http = listen_for_http(settings);
  PATINA_TRY(http);
  TickStats tick_stats(std::chrono::seconds{settings.stall_seconds});
  auto world = HostedWorld::open(listing_systems(settings, tick_stats.systems()), false);
  PATINA_TRY(world);
  auto auth = load_auth_config(settings);
  PATINA_TRY(auth);
  PATINA_TRY(world->preserve(server_key_file));
  Simulation& simulation = world->simulation();
  Server server(simulation, ports.transport(), settings.server, std::move(*auth));

  const SimOptions& options = simulation.options();
  spdlog::info("map {}, seed {}, {} ticks a second, up to {} players",
               simulation.world().resource<OpenMap>().name, options.seed, options.rate.per_second,
               settings.server.max_players);
  log_buffers(ports.udp().buffers(), settings.server.max_players);
  const auto cluster = join_cluster(settings, *world, ports, server);
  PATINA_TRY(cluster);
  Loop loop(settings, *world, ports, server, cluster->get(), tick_stats, std::move(*http));
  ports.announce(simulation, server);
  std::optional<Agones> agones;
  if (settings.agones_port.value_or(0) != 0) agones.emplace(*settings.agones_port, tick_stats);
  if (agones && settings.agones_allocates) agones->allocate();

  const Result<std::string> ending = loop.run(agones ? &*agones : nullptr);
  if (ending) spdlog::info("stopping {}", *ending);
  server.shut_down("the server is shutting down");
  if (ending && *cluster) (*cluster)->close();
  Result<> closed = world->close();
  ports.linger();
  if (agones) agones->shut_down();
  PATINA_TRY(ending);
  return closed;
}

}  // namespace patina
