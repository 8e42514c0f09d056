#include "server/app/cluster_start.hpp"

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/app/io/signals.hpp"
#include "server/cluster/postgres.hpp"
#include "server/ecs/world.hpp"
#include "server/ops/agones.hpp"

namespace patina {
namespace {

Result<> pause_unless_stopped() {
  if (const auto signal = sleep_unless_stopped(ClusterLink::sync_period))
    return fail("stopped on {}, before it had joined the cluster", *signal);
  return {};
}

Result<Agones::Location> await_location(std::uint16_t sidecar) {
  for (bool has_warned = false;; has_warned = true) {
    auto location = Agones::locate(sidecar);
    if (location) return location;
    if (!has_warned) spdlog::warn("waiting for Agones's sidecar: {}", location.error());
    PATINA_TRY(pause_unless_stopped());
  }
}

// What the settings leave out comes from Agones, or else from the sockets.
Result<ClusterOptions> with_public_addresses(const Settings& settings, GamePorts& ports) {
  ClusterOptions options = settings.cluster;
  const Address own = ports.udp().local_address();
  Agones::Location location{own.host != 0 ? settings.listen.bind : "", {}};
  if (settings.agones_port.value_or(0) != 0 && options.address.find(':') == std::string::npos) {
    auto given = await_location(*settings.agones_port);
    PATINA_TRY(given);
    location = std::move(*given);
  }
  if (options.address.empty()) options.address = location.host;
  if (options.address.empty())
    return fail("give --public-address, so that other worlds can send players here");
  const std::string host = options.address.substr(0, options.address.find(':'));
  if (host == options.address)
    options.address += fmt::format(":{}", location.ports.emplace("game", own.port).first->second);
  if (const auto web = ports.web_port(); web && options.web_address.empty())
    options.web_address =
        fmt::format("http://{}:{}/", host, location.ports.emplace("web", *web).first->second);
  return options;
}

}  // namespace

Result<std::unique_ptr<ClusterLink>> join_cluster(const Settings& settings, HostedWorld& world,
                                                  GamePorts& ports, Server& server) {
  if (settings.cluster.url.empty()) {
    const auto& membership = world.simulation().world().resource<Membership>();
    if (!membership.has_joined()) return nullptr;
    return fail(
        "this is the world {0} of a cluster, and some of its players may be in others: give "
        "--cluster and --world {0}",
        printable(membership.enrolment.world));
  }
  auto options = with_public_addresses(settings, ports);
  PATINA_TRY(options);
  auto link =
      std::make_unique<ClusterLink>(world.simulation(), world.saver(), server, std::move(*options),
                                    open_postgres(settings.cluster.url));
  while (true) {
    const Result<bool> is_open = link->open();
    PATINA_TRY(is_open);
    if (*is_open) return link;
    PATINA_TRY(pause_unless_stopped());
  }
}

}  // namespace patina
