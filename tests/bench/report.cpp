#include "tests/bench/report.hpp"

namespace patina {
namespace {

Figures phases_of(const Cost& cost, Ticks ticks) {
  const auto mean_ms = [&](TickPart phase) { return to_ms(cost.phases[raw(phase)] / ticks); };
  return {
      {"receive", mean_ms(TickPart::receive), "reading the socket and decoding inputs"},
      {"simulate", mean_ms(TickPart::simulate), "the game"},
      {"replicate", mean_ms(TickPart::replicate), "building and encrypting each client's delta"},
      {"flush", mean_ms(TickPart::flush), "writing to the socket"},
      {"save", mean_ms(TickPart::save), "copying what has changed, for the saving thread"}};
}

}  // namespace

Figures report(const Workload& workload, const std::optional<FloorFigures>& floor,
               const GameFigures& game) {
  const Timing& timing = game.timing;
  const BotFigures& bots = game.bots;
  const auto per_tick = [&](std::uint64_t count) {
    return timing.per_tick(static_cast<double>(count));
  };
  const double floor_cpu_ms = floor ? floor->cpu_ms() : unmeasured;
  const double sent_bytes = game.sent.per_tick * game.sent.bytes;
  return {
      {"players", workload.players, workload.standing ? "standing still" : "playing"},
      {"light_bots", workload.light_bots, "of them, who play blindly"},
      {"dead_players", game.dead_players, "of them, when the measurement ended"},
      {"items", workload.items, "spawned on the ground"},
      {"npcs", workload.npcs, "guards and monsters"},
      {"npcs_awake", game.npcs_awake, "of them, when the measurement ended"},
      {"seconds", workload.seconds, "measured"},
      {"tick_rate", workload.rate.per_second, "asked for"},
      {"threads", workload.threads, "that the server may use"},
      {"ticks_per_second", static_cast<double>(timing.ticks) / timing.seconds,
       "below the rate, the server fell behind"},
      {"tick_thread_ms", timing.per_tick(to_ms(timing.total.thread)),
       "the tick thread's CPU time, sockets included: the mean"},
      {"tick_ms_p50", timing.thread.p50_ms, "the median"},
      {"tick_ms_p99", timing.thread.p99_ms, "the slowest tick in a hundred"},
      {"tick_ms_max", timing.thread.max_ms, "the slowest of all"},
      {"tick_wall_ms_p50", timing.wall.p50_ms, "by the wall clock, waiting included"},
      {"tick_wall_ms_p99", timing.wall.p99_ms, "the same"},
      {"tick_wall_ms_max", timing.wall.max_ms, "the same"},
      {"cpu_ms", timing.cpu_ms(), "the whole process, mean for a tick"},
      {"us_per_player", timing.cpu_ms() * 1000 / game.mean_players, "the same, for each player"},
      {"floor_cpu_ms", floor_cpu_ms, "cpu_ms for moving and encrypting the same datagrams"},
      {"floor_ratio", timing.cpu_ms() / floor_cpu_ms, "the game's over the floor's"},
      {"floor_inputs_per_tick", floor ? floor->received.per_tick : unmeasured,
       "that the floor decrypted"},
      {"inputs_per_tick", game.received.per_tick, "datagrams that the game received"},
      {"floor_bytes_per_tick", floor ? floor->sent.per_tick * floor->sent.bytes : unmeasured,
       "that the floor sent"},
      {"bytes_per_tick", sent_bytes, "that the game sent"},
      {"allocations_per_tick",
       allocations_are_counted ? per_tick(timing.total.allocations) : unmeasured,
       "on the tick's thread"},
      {"mod_calls_per_tick", per_tick(game.mod_calls), "into Lua"},
      {"bytes_per_client_second", bots.bytes_per_client_second, "received, without headers"},
      {"udp_bytes_per_client_second",
       sent_bytes * static_cast<double>(timing.ticks) / game.mean_players / timing.seconds,
       "sent as UDP payload, with ENet's headers"},
      {"bytes_per_mover_update", bots.bytes_per_mover_update, "for one pose of one entity"},
      {"visible_movers", bots.visible_movers, "others moving in a player's view"},
      {"visible_items", bots.visible_items, "in a player's view, lying or carried"},
      {"shots_per_second", bots.shots_per_second, "by the full bots"},
      {"reloads_per_second", bots.reloads_per_second, "by the full bots"},
      {"drops_per_second", bots.drops_per_second, "by the full bots"},
      {"pick_ups_per_second", bots.pick_ups_per_second, "by the full bots"},
      {"swings_per_second", bots.swings_per_second, "by the full bots"},
      {"throws_per_second", bots.throws_per_second, "by the full bots"},
      {"deaths_per_second", bots.deaths_per_second, "of the full bots"},
      {"bots_cpu_share", bots.cpu_share, "of one core; near 1, the bots fell behind"},
      {"light_bots_cpu_share", game.light_bots_cpu_share,
       "of one core, from what the server leaves"},
      {"light_turns_late",
       per_tick(game.light_turns_skipped) / static_cast<double>(workload.light_bots),
       "the share whose inputs went with a later turn's, for lack of a core"},
      {"rss_mb", game.peak_rss_mb, "the server's peak memory"},
      {"resting_rss_mb", game.rss_mb, "its memory when the measurement ended"},
      {"dropped", game.dropped, "players who lost their connection"},
      {"mismatches", game.mismatches, "players whose mirror ended up wrong"},
      {"phases", phases_of(timing.total, timing.ticks), "as mean ms of CPU time in a tick"},
      {"max_tick_phases", phases_of(timing.slowest, 1), "in the slowest tick"}};
}

}  // namespace patina
