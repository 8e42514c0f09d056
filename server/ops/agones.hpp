// Keeps Agones informed through its sidecar's REST SDK, on a thread of its own: that the server is
// ready, that its ticks advance, and how many play. What fails is logged once and tried again.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/ops/http.hpp"
#include "server/ops/periodic_thread.hpp"

namespace patina {

class TickStats;

class Agones {
 public:
  static constexpr Time round_pause = std::chrono::milliseconds{500};
  static constexpr Time health_period = std::chrono::seconds{2};
  static constexpr Time request_time = std::chrono::seconds{1};

  // Where players reach this server.
  struct Location {
    std::string host;
    std::map<std::string, int> ports;  // By their names in the Fleet.
  };

  // Asks the sidecar once, and waits for it.
  static Result<Location> locate(std::uint16_t port);

  // Once players can connect. The sidecar is on this machine's loopback. `tick_stats` outlives
  // this.
  Agones(std::uint16_t port, const TickStats& tick_stats);

  // Has Agones count this server as in use, so that no update or scaling down removes it.
  void allocate() { wants_allocation_ = true; }
  [[nodiscard]] bool is_allocated() const { return is_allocated_; }
  // After the last save, as Agones then deletes the pod. It gives up within a few requests' time.
  void shut_down();

 private:
  void report(const std::stop_token& stop);
  void report_ready();
  void report_players();
  void follow_allocation();
  // The body of the answer, or nothing if the request failed.
  std::optional<std::string> ask(const HttpRequest& request);
  bool tell(const HttpRequest& request) { return ask(request).has_value(); }
  void log_failure(const HttpRequest& request, const std::string& cause);

  Address sidecar_;
  const TickStats& tick_stats_;
  bool ready_ = false;
  bool may_be_ready_ = false;
  std::atomic<bool> wants_allocation_ = false;
  std::atomic<bool> is_allocated_ = false;
  Time health_due_{};
  std::optional<std::size_t> players_told_;
  std::set<std::string> failing_paths_;
  std::optional<PeriodicThread> thread_;  // Last, so that it stops first.
};

}  // namespace patina
