#include "server/game/npcs/thinking.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>
#include <utility>

#include "server/game/npcs/queries.hpp"
#include "server/game/npcs/trees.hpp"
#include "server/game/smart_objects/claims.hpp"

namespace patina {
namespace {

// In one thought. Any further node fails.
constexpr int max_visits = 1000;
// A slot whose branch has failed is left alone for this long.
constexpr double back_off_seconds = 20;

void release_steps(World& world, EntityId npc, std::span<const Mind::Step> steps) {
  for (const Mind::Step& step : std::views::reverse(steps)) {
    if (step.claim != EntityId::none && claimant_of(world, step.claim) == npc)
      release(world, step.claim);
  }
}

void cut_branch(World& world, EntityId npc, Mind& mind, std::size_t depth) {
  if (depth >= mind.branch.size()) return;
  release_steps(world, npc, std::span(mind.branch).subspan(depth));
  mind.branch.resize(depth);
}

class Thought {
 public:
  Thought(Agent& agent, bool reconsiders)
      : agent_(agent),
        branch_(agent.mind.branch),
        nodes_(agent.world.resource<Trees>().nodes),
        reconsiders_(reconsiders) {}

  Progress run(std::uint32_t number, std::size_t depth) {
    const TreeNode& node = nodes_[number];
    const bool resumed = depth < branch_.size() && branch_[depth].node == number;
    if (!resumed) cut(depth);
    if (!allows(node, depth) || !(resumed ? still_holds_claim(depth) : enter(node, number))) {
      cut(depth);
      return Progress::failure;
    }
    const Progress progress = act(node, depth, resumed);
    if (progress == Progress::success && node.repeats) {
      cut(depth + 1);
      branch_[depth].child = 0;
      return Progress::running;
    }
    if (progress == Progress::failure && branch_[depth].claim != EntityId::none) {
      shun(agent_, branch_[depth].claim, back_off_seconds);
    }
    if (progress != Progress::running) cut(depth);
    return progress;
  }

 private:
  void cut(std::size_t depth) { cut_branch(agent_.world, agent_.id, agent_.mind, depth); }

  bool allows(const TreeNode& node, std::size_t depth) {
    return depth < Trees::max_depth && ++visits_ <= max_visits &&
           std::ranges::all_of(node.guards, [&](const Guard& guard) { return guard(agent_); });
  }

  [[nodiscard]] bool still_holds_claim(std::size_t depth) const {
    const EntityId slot = branch_[depth].claim;
    return slot == EntityId::none || claimant_of(agent_.world, slot) == agent_.id;
  }

  bool enter(const TreeNode& node, std::uint32_t number) {
    const EntityId slot = node.claim ? best_found(agent_, *node.claim) : EntityId::none;
    if (node.claim && !claim(agent_.world, agent_.id, slot, ClaimLifetime::branch)) return false;
    branch_.push_back({number, 0, slot});
    return true;
  }

  Progress act(const TreeNode& node, std::size_t depth, bool resumed) {
    switch (node.kind) {
      case TreeNode::Kind::task:
        // A task has no children, so `child` tells whether it has begun.
        agent_.fresh = std::exchange(branch_[depth].child, 1) == 0;
        return node.task(agent_);
      case TreeNode::Kind::socket: {
        const auto tree = plugged_tree(agent_.world, agent_.brain,
                                       std::span(branch_).first(depth + 1), node.socket);
        return tree ? run(static_cast<std::uint32_t>(*tree), depth + 1) : Progress::failure;
      }
      case TreeNode::Kind::select:
        if (resumed && reconsiders_) {
          if (const Progress better = try_earlier(node, depth); better != Progress::failure)
            return better;
        }
        return run_children(node, depth, Progress::failure);
      default:
        return run_children(node, depth, Progress::success);
    }
  }

  // From the present child on, for as long as they end in `onward`.
  Progress run_children(const TreeNode& node, std::size_t depth, Progress onward) {
    for (; branch_[depth].child < node.children.size(); ++branch_[depth].child) {
      const Progress progress = run(node.children[branch_[depth].child], depth + 1);
      if (progress != onward) return progress;
    }
    return onward;
  }

  // The running option is set aside, with its claims, until one before it proves to work.
  Progress try_earlier(const TreeNode& node, std::size_t depth) {
    const std::uint32_t running = branch_[depth].child;
    if (running == 0) return Progress::failure;
    std::array<Mind::Step, Trees::max_depth> room;
    const auto below = std::span(branch_).subspan(depth + 1);
    const std::span aside(room.begin(), std::ranges::copy(below, room.begin()).out);
    branch_.resize(depth + 1);
    const auto task = std::pair{agent_.mind.task_until, agent_.mind.task_target};
    const bool was_tentative = std::exchange(agent_.tentative, true);
    Progress progress = Progress::failure;
    for (std::uint32_t child = 0; child < running && progress == Progress::failure; ++child) {
      progress = run(node.children[child], depth + 1);
      branch_[depth].child = child;
    }
    agent_.tentative = was_tentative;
    if (progress != Progress::failure) {
      release_steps(agent_.world, agent_.id, aside);
      return progress;
    }
    branch_[depth].child = running;
    branch_.insert(branch_.end(), aside.begin(), aside.end());
    std::tie(agent_.mind.task_until, agent_.mind.task_target) = task;
    return progress;
  }

  Agent& agent_;
  std::vector<Mind::Step>& branch_;
  const std::vector<TreeNode>& nodes_;
  bool reconsiders_;
  int visits_ = 0;
};

}  // namespace

void think(Agent& agent, bool reconsiders) {
  Thought(agent, reconsiders).run(static_cast<std::uint32_t>(agent.brain.tree), 0);
}

void interrupt(World& world, EntityId npc, std::size_t depth) {
  cut_branch(world, npc, world.write<Mind>(npc), depth);
  world.write<Steering>(npc) = {};
}

std::optional<std::size_t> plugged_tree(const World& world, const Brain& brain,
                                        std::span<const Mind::Step> branch,
                                        std::string_view socket) {
  for (const Mind::Step& step : std::views::reverse(branch)) {
    const SlotPlan* plan = step.claim != EntityId::none ? plan_of(world, step.claim) : nullptr;
    if (plan != nullptr && plan->plug && plan->plug->socket == socket) return plan->plug->tree;
  }
  const auto own = brain.sockets.find(socket);
  if (own == brain.sockets.end()) return std::nullopt;
  return own->second;
}

}  // namespace patina
