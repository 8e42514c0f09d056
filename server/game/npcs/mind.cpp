#include "server/game/npcs/mind.hpp"

#include <algorithm>

namespace patina {

EntityId claimed_slot(const Mind& mind) {
  const auto step =
      std::find_if(mind.branch.rbegin(), mind.branch.rend(),
                   [](const Mind::Step& other) { return other.claim != EntityId::none; });
  return step != mind.branch.rend() ? step->claim : EntityId::none;
}

void shun(Agent& agent, EntityId entity, double seconds) {
  const Tick now = agent.world.now();
  std::vector<Mind::Shunned>& shunned = agent.mind.shunned;
  std::erase_if(shunned, [&](const Mind::Shunned& other) { return other.until <= now; });
  if (shunned.size() == Mind::max_shunned) shunned.erase(shunned.begin());
  shunned.push_back({entity, now + agent.world.rate().ticks(seconds)});
}

bool is_shunned(const Agent& agent, EntityId entity) {
  return std::ranges::any_of(agent.mind.shunned, [&](const Mind::Shunned& shunned) {
    return shunned.entity == entity && shunned.until > agent.world.now();
  });
}

}  // namespace patina
