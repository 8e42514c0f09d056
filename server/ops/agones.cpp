#include "server/ops/agones.hpp"

#include <netinet/in.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/ops/tick_stats.hpp"

namespace patina {
namespace {

constexpr std::size_t max_quoted_bytes = 200;
constexpr int shutdown_attempts = 3;

// The sidecar refuses an empty body.
HttpRequest post(const char* path) { return {"POST", path, "{}"}; }

// Null if the GameServer's status has no such member.
nlohmann::json status_of(const std::string& game_server, const std::string& member) {
  const auto json = nlohmann::json::parse(game_server, nullptr, false);
  const nlohmann::json::json_pointer pointer("/status/" + member);
  return json.contains(pointer) ? json[pointer] : nlohmann::json();
}

bool has_been_ready(const std::string& game_server) {
  const nlohmann::json state = status_of(game_server, "state");
  return state == "RequestReady" || state == "Ready" || state == "Allocated" || state == "Reserved";
}

}  // namespace

Result<Agones::Location> Agones::locate(std::uint16_t port) {
  const auto reply =
      send_http({htonl(INADDR_LOOPBACK), port}, {.path = "/gameserver"}, request_time);
  PATINA_TRY(reply);
  const nlohmann::json host = status_of(reply->body, "address");
  if (!host.is_string() || host.get<std::string>().empty()) return fail("it has no address yet");
  Location location{host, {}};
  for (const nlohmann::json& one : status_of(reply->body, "ports")) {
    if (one.contains("name") && one["name"].is_string() && one.contains("port") &&
        one["port"].is_number_integer())
      location.ports.emplace(one["name"], one["port"]);
  }
  return location;
}

Agones::Agones(std::uint16_t port, const TickStats& tick_stats)
    : sidecar_{htonl(INADDR_LOOPBACK), port}, tick_stats_(tick_stats) {
  spdlog::info("Agones: reporting to the sidecar at {}", to_string(sidecar_));
  thread_.emplace(round_pause, std::bind_front(&Agones::report, this));
}

void Agones::shut_down() {
  thread_.reset();
  const Time deadline = steady_now() + request_time;
  for (int attempt = 0; attempt < shutdown_attempts && steady_now() < deadline; ++attempt) {
    if (tell(post("/shutdown"))) return spdlog::info("Agones: shut down");
  }
}

void Agones::report(const std::stop_token& stop) {
  // Failing saves do not count: Agones would replace the server, and lose what is unsaved.
  const Time now = steady_now();
  if (!tick_stats_.ticks_advance(now)) return;
  if (now >= health_due_ && tell(post("/health"))) health_due_ = now + health_period - round_pause;
  if (!ready_ && !stop.stop_requested()) report_ready();
  if (ready_ && !stop.stop_requested()) report_players();
  if (ready_ && !is_allocated_ && !stop.stop_requested()) follow_allocation();
}

void Agones::report_ready() {
  // A request that seemed to fail may have worked, and a second would offer an allocated server
  // for allocation again.
  if (std::exchange(may_be_ready_, true)) {
    const auto game_server = ask({.path = "/gameserver"});
    if (!game_server) return;
    ready_ = has_been_ready(*game_server);
  }
  ready_ = ready_ || tell(post("/ready"));
  if (ready_) spdlog::info("Agones: ready");
}

// The sidecar keeps only the last state that it was asked for, so Ready must have taken effect.
void Agones::follow_allocation() {
  const auto game_server = ask({.path = "/gameserver"});
  if (!game_server) return;
  const nlohmann::json state = status_of(*game_server, "state");
  is_allocated_ = state == "Allocated";
  if (is_allocated_) spdlog::info("Agones: allocated");
  if (state == "Ready" && wants_allocation_) tell(post("/allocate"));
}

void Agones::report_players() {
  const std::size_t players = tick_stats_.beat().players;
  if (players_told_ == players) return;
  players_told_.reset();
  if (tell({"PATCH", "/v1beta1/counters/players", fmt::format(R"({{"count":"{}"}})", players)}))
    players_told_ = players;
}

std::optional<std::string> Agones::ask(const HttpRequest& request) {
  const auto reply = send_http(sidecar_, request, request_time);
  if (!reply || reply->status / 100 != 2) {
    log_failure(request, !reply ? reply.error()
                                : fmt::format("status {}: {}", reply->status,
                                              printable(truncated(reply->body, max_quoted_bytes))));
    return std::nullopt;
  }
  if (failing_paths_.erase(request.path) > 0)
    spdlog::info("Agones: {} {} works now", request.method, request.path);
  return reply->body;
}

void Agones::log_failure(const HttpRequest& request, const std::string& cause) {
  if (failing_paths_.insert(request.path).second)
    spdlog::warn("Agones: {} {} failed: {}", request.method, request.path, cause);
}

}  // namespace patina
