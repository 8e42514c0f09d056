#include "server/game/scores/scoreboard.hpp"

#include <algorithm>
#include <tuple>

#include "server/game/health/health.hpp"
#include "server/game/names/names.hpp"
#include "server/game/players/players.hpp"

namespace patina {

Scores Scoreboard::scores_for(const World& world, EntityId asker, Time now) {
  if (now >= stale_at_) {
    rank(world);
    stale_at_ = now + period;
  }
  Scores scores{.players = static_cast<std::uint32_t>(ranking_.size())};
  for (const auto& [id, row] : ranking_) {
    if (row.rank <= Scores::max_best || id == asker) scores.rows.push_back(row);
  }
  return scores;
}

void Scoreboard::rank(const World& world) {
  ranking_.clear();
  for (const EntityId id : world.all_with<Player>()) {
    const Score score = world.has<Score>(id) ? world.get<Score>(id) : Score{};
    ranking_.emplace_back(id, Scores::Row{0, world.has<Name>(id) ? world.get<Name>(id).text : "",
                                          static_cast<std::uint32_t>(score.kills),
                                          static_cast<std::uint32_t>(score.deaths)});
  }
  std::ranges::sort(ranking_, {}, [](const auto& entry) {
    return std::tuple{-std::int64_t{entry.second.kills}, entry.second.deaths, entry.first};
  });
  std::uint32_t rank = 0;
  for (auto& [id, row] : ranking_) row.rank = ++rank;
}

}  // namespace patina
