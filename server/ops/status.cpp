#include <nlohmann/json.hpp>

#include "server/ops/report.hpp"

namespace patina {

std::string as_status(const Report& report) {
  using Json = nlohmann::ordered_json;
  const WorldStats& world_stats = report.world_stats;
  Json mods = Json::object();
  for (const ModFigures& mod : world_stats.mods) {
    mods[mod.name] = {{"seconds", to_seconds(mod.busy)},
                      {"calls", mod.calls},
                      {"errors", mod.errors},
                      {"memory_bytes", mod.memory_bytes}};
  }
  Json save;
  if (report.save_lag && report.beat.saved) {
    save = {{"tick", raw(*report.beat.saved)},
            {"lag_seconds", to_seconds(*report.save_lag)},
            {"failures", world_stats.failed_commits}};
  }
  const Json status = {{"version", report.profile.version},
                       {"healthy", report.health == TickStats::healthy},
                       {"health", report.health},
                       {"uptime_seconds", report.uptime / std::chrono::seconds{1}},
                       {"map", report.profile.map},
                       {"tick", raw(report.beat.tick)},
                       {"tick_rate", report.rate.per_second},
                       {"players", report.beat.players},
                       {"max_players", report.profile.max_players},
                       {"accepts_newcomers", report.accepts_newcomers()},
                       {"characters", world_stats.joins.characters},
                       {"max_characters", world_stats.joins.max_characters},
                       {"guests", world_stats.joins.guests},
                       {"entities", world_stats.entities},
                       {"items",
                        {{"ground", world_stats.items.ground},
                         {"stored", world_stats.items.stored},
                         {"equipped", world_stats.items.equipped}}},
                       {"save", save},
                       {"mods", mods}};
  return status.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace patina
