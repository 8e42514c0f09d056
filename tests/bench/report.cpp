#include "tests/bench/report.hpp"

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "tests/bench/cpu_time.hpp"

namespace patina {
namespace {

struct Figure {
  template <class Number>
  Figure(std::string_view json_name, Number number, std::string_view explanation)
      : name(json_name),
        value(std::round(static_cast<double>(number) * 1000) / 1000),
        meaning(explanation) {}

  std::string_view name;
  double value;
  std::string_view meaning;
};

std::vector<Figure> main_figures(const Report& report) {
  const auto& [workload, floor, game] = report;
  const CrowdFigures& crowd = game.crowd;
  return {{"players", workload.players, workload.standing ? "standing still" : "playing"},
          {"items", workload.items, "spawned on the ground"},
          {"npcs", workload.npcs, "guards and monsters"},
          {"npcs_awake", game.npcs_awake, "of them, when the measurement ended"},
          {"seconds", workload.seconds, "measured, for the game and again for the floor"},
          {"ticks_per_second", game.timing.ticks_per_second, "below 30, the server fell behind"},
          {"tick_ms_p50", game.timing.tick_ms_p50, "the tick thread's CPU time, sockets included"},
          {"tick_ms_p99", game.timing.tick_ms_p99, "the same, for the slowest tick in a hundred"},
          {"cpu_ms", game.timing.cpu_ms, "the whole process, mean for a tick"},
          {"floor_cpu_ms", floor.timing.cpu_ms, "the same for bare, encrypted ENet"},
          {"floor_ratio", game.timing.cpu_ms / floor.timing.cpu_ms, "the one over the other"},
          {"floor_inputs_per_tick", floor.inputs_per_tick, "that the floor decrypted"},
          {"bytes_per_client_second", crowd.bytes_per_client_second, "received, without headers"},
          {"visible_movers", crowd.visible_movers, "others moving in a player's view"},
          {"visible_items", crowd.visible_items, "in a player's view, lying or carried"},
          {"shots_per_second", crowd.shots_per_second, "by all players"},
          {"reloads_per_second", crowd.reloads_per_second, "by all players"},
          {"drops_per_second", crowd.drops_per_second, "by all players"},
          {"pick_ups_per_second", crowd.pick_ups_per_second, "by all players"},
          {"swings_per_second", crowd.swings_per_second, "by all players"},
          {"throws_per_second", crowd.throws_per_second, "by all players"},
          {"deaths_per_second", crowd.deaths_per_second, "of all players"},
          {"bots_cpu_share", crowd.cpu_share, "of one core; near 1, the bots fell behind"},
          {"rss_mb", game.rss_mb, "the server's peak memory"},
          {"dropped", game.dropped, "players who lost their connection"},
          {"mismatches", game.mismatches, "players whose mirror ended up wrong"}};
}

std::vector<Figure> phase_figures(const GameFigures& game) {
  const auto mean_ms = [&](Time total) { return to_ms(total / game.timing.ticks); };
  return {{"receive", mean_ms(game.phases.receive), "reading the socket and decoding inputs"},
          {"simulate", mean_ms(game.phases.simulate), "the game"},
          {"replicate", mean_ms(game.phases.replicate), "building each client's delta"},
          {"flush", mean_ms(game.phases.flush), "writing to the socket"},
          {"save", mean_ms(game.phases.save), "copying what has changed, for the saving thread"}};
}

std::string json_members(std::span<const Figure> figures) {
  std::string members;
  for (const Figure& figure : figures) {
    members += fmt::format("{}\"{}\":{}", members.empty() ? "" : ",", figure.name, figure.value);
  }
  return members;
}

std::string table_rows(std::span<const Figure> figures) {
  std::string rows;
  for (const auto& [name, value, meaning] : figures) {
    rows += fmt::format("{:<24}{:>10}  {}\n", name, value, meaning);
  }
  return rows;
}

}  // namespace

std::string to_json(const Report& report) {
  return fmt::format("{{{},\"phases\":{{{}}}}}\n", json_members(main_figures(report)),
                     json_members(phase_figures(report.game)));
}

std::string to_table(const Report& report) {
  return table_rows(main_figures(report)) + "\nphases, as mean ms of CPU time in a tick\n" +
         table_rows(phase_figures(report.game));
}

}  // namespace patina
