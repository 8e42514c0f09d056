#include "server/app/modes/remote.hpp"

#include "common/text.hpp"
#include "server/app/modes/offline.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/http.hpp"
#include "server/ops/tick_stats.hpp"

namespace patina {
namespace {

constexpr std::size_t max_verdict_bytes = 1000;

Time time_limit(const Settings& settings) { return std::chrono::seconds{settings.timeout_seconds}; }

Result<std::string> health_line(const Settings& settings) {
  if (settings.http_port.value_or(0) == 0) {
    if (settings.no_save) return fail("with --no-save, health needs the server's --http-port");
    return ask_for_health(settings.data, time_limit(settings));
  }
  const auto server = resolve_server(fmt::format("{}:{}", settings.http_bind, *settings.http_port));
  PATINA_TRY(server);
  const auto reply = send_http(*server, {.path = "/healthz"}, time_limit(settings));
  if (!reply) return fail("cannot ask the server at {}: {}", to_string(*server), reply.error());
  return std::string(trimmed(reply->body));
}

}  // namespace

Result<> administer(const std::string& command, const Settings& settings) {
  if (settings.no_save) return fail("with --no-save there is no data folder for admin to reach");
  const auto answer = send_command(settings.data, command, time_limit(settings));
  PATINA_TRY(answer);
  PATINA_TRY(print_line(answer->json));
  if (!answer->ok) return fail("the command failed");
  return {};
}

Result<> check_health(const Settings& settings) {
  const auto line = health_line(settings);
  PATINA_TRY(line);
  if (*line == TickStats::healthy) return print_line(*line);
  return fail("unhealthy: {}", printable(truncated(*line, max_verdict_bytes)));
}

}  // namespace patina
