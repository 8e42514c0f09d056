#include <nlohmann/json.hpp>

#include "server/ops/report.hpp"

namespace patina {

std::string as_status(const Report& report) {
  using Json = nlohmann::ordered_json;
  const Census& census = report.census;
  Json mods = Json::object();
  for (const ModFigures& mod : census.mods) {
    mods[mod.name] = {{"seconds", to_seconds(mod.busy)},
                      {"calls", mod.calls},
                      {"errors", mod.errors},
                      {"memory_bytes", mod.memory_bytes}};
  }
  Json save;
  if (report.save_lag && report.beat.saved) {
    save = {{"tick", raw(*report.beat.saved)},
            {"lag_seconds", to_seconds(*report.save_lag)},
            {"failures", census.failed_commits}};
  }
  const Json status = {{"version", report.profile.version},
                       {"healthy", report.health == Pulse::healthy},
                       {"health", report.health},
                       {"uptime_seconds", report.uptime / std::chrono::seconds{1}},
                       {"map", report.profile.map},
                       {"tick", raw(report.beat.tick)},
                       {"tick_rate", report.rate.per_second},
                       {"players", report.beat.players},
                       {"max_players", report.profile.max_players},
                       {"accepts_newcomers", report.accepts_newcomers()},
                       {"characters", census.joins.characters},
                       {"max_characters", census.joins.max_characters},
                       {"guests", census.joins.guests},
                       {"entities", census.entities},
                       {"items",
                        {{"ground", census.items.ground},
                         {"stored", census.items.stored},
                         {"equipped", census.items.equipped}}},
                       {"save", save},
                       {"mods", mods}};
  return status.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace patina
