#include "tests/bench/bots.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "common/random.hpp"
#include "tests/bench/cpu_time.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using Stage = BotBoard::Stage;

// Long enough for the bots to arm themselves and fall out of step with each other.
constexpr Time warm_up_play = 3s;
constexpr Time sample_period = 20ms;

void run_for(Swarm& swarm, Time span) {
  for (const Time end = steady_now() + span; steady_now() < end;) swarm.advance();
}

// The first views are whole when the mirrors stop growing.
void run_until_mirrors_rest(Swarm& swarm) {
  std::size_t entities = 0;
  std::size_t before = 0;
  do {
    run_for(swarm, 500ms);
    before = std::exchange(entities, 0);
    for (const Client* client : swarm.playing()) entities += client->mirror().entities().size();
  } while (entities > before);
}

Result<> assemble(Swarm& swarm) {
  while (!swarm.assembled()) swarm.advance();
  if (const SwarmRecord& record = swarm.record(); record.refused > 0) {
    return fail("{} bots could not play: {}", record.refused, record.reasons.begin()->first);
  }
  return {};
}

Result<> warm_up(Swarm& swarm, const Workload& workload) {
  swarm.stand_still(true);
  PATINA_TRY(assemble(swarm));
  run_until_mirrors_rest(swarm);
  swarm.stand_still(workload.standing);
  run_for(swarm, warm_up_play);
  return {};
}

struct Sightings {
  double samples = 0;
  double movers = 0;
  double items = 0;

  void add(const Client& client) {
    ++samples;
    for (const auto& [id, entity] : client.mirror().entities()) {
      if (client.catalog().type(entity.type).item) ++items;
      // What is drawn trails the newest place only while the entity moves.
      if (entity.trail && id != client.avatar() &&
          client.drawn(entity).at != std::get<Ground>(entity.location).at) {
        ++movers;
      }
    }
  }
};

Result<BotFigures> measure(Swarm& swarm, Trial& trial, const BotBoard& board) {
  const SwarmRecord before = swarm.record();
  const Time start = steady_now();
  const Time cpu_at_start = process_cpu_time();
  Random random(1);
  Sightings seen;
  trial.take_over(swarm);
  do {
    trial.direct(swarm);
    run_for(swarm, sample_period);
    const auto& clients = swarm.playing();
    if (clients.empty()) return fail("all were dropped: {}", swarm.record().reasons.begin()->first);
    seen.add(*clients[random.below(clients.size())]);
  } while (board.ordered < Stage::halt || swarm.record().online == before.online);
  trial.hand_back(swarm);

  const SwarmRecord& after = swarm.record();
  const double seconds = to_seconds(steady_now() - start);
  const auto per_second = [&](std::uint64_t ActionCounts::* kind) {
    return static_cast<double>(after.actions.*kind - before.actions.*kind) / seconds;
  };
  return BotFigures{
      .bytes_per_client_second = static_cast<double>(after.received_bytes - before.received_bytes) /
                                 to_seconds(after.online - before.online),
      .bytes_per_mover_update = static_cast<double>(after.motion.bytes - before.motion.bytes) /
                                static_cast<double>(after.motion.updates - before.motion.updates),
      .visible_movers = seen.movers / seen.samples,
      .visible_items = seen.items / seen.samples,
      .shots_per_second = per_second(&ActionCounts::shots),
      .reloads_per_second = per_second(&ActionCounts::reloads),
      .drops_per_second = per_second(&ActionCounts::drops),
      .pick_ups_per_second = per_second(&ActionCounts::pick_ups),
      .swings_per_second = per_second(&ActionCounts::swings),
      .throws_per_second = per_second(&ActionCounts::throws),
      .deaths_per_second = per_second(&ActionCounts::deaths),
      .cpu_share = to_seconds(process_cpu_time() - cpu_at_start) / seconds};
}

Result<> halt(Swarm& swarm) {
  swarm.stand_still(true);
  PATINA_TRY(assemble(swarm));
  do {
    run_for(swarm, 200ms);
  } while (std::ranges::any_of(swarm.playing(), &Client::unacknowledged_inputs));
  return {};
}

void show(Swarm& swarm, BotBoard& board) {
  // Whatever was on its way when the order came is read first.
  run_for(swarm, 500ms);
  board.views = {};
  std::ranges::transform(swarm.playing(), board.views.begin(), [](const Client* client) {
    return BotView{client->avatar(), client->mirror().entities().size(), client->mirror().digest()};
  });
  board.dropped = swarm.record().dropped;
}

}  // namespace

Result<> run_bots(const Workload& workload, Trial& trial, BotBoard& board) {
  while (board.ordered < Stage::warm_up) std::this_thread::sleep_for(10ms);
  Swarm swarm({.server = board.server,
               .count = workload.full_bots() - workload.latecomers(),
               .network = workload.network});
  trial.prepare(swarm);
  PATINA_TRY(warm_up(swarm, workload));
  board.done = Stage::warm_up;

  while (board.ordered < Stage::measure) swarm.advance();
  const auto figures = measure(swarm, trial, board);
  PATINA_TRY(figures);
  board.figures = *figures;
  PATINA_TRY(halt(swarm));
  board.done = Stage::halt;

  while (true) {
    while (board.shows_done == board.shows_ordered) swarm.advance();
    show(swarm, board);
    ++board.shows_done;
  }
}

}  // namespace patina
