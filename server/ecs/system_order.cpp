#include "server/ecs/system_order.hpp"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

namespace patina {
namespace {

// A system is one node. A set is two, its start and its end, with its members between them.
class Graph {
 public:
  struct Node {
    std::string name;
    std::vector<std::size_t> waits_for{};
  };
  struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  Result<> add(const std::string& name, std::size_t node_count) {
    const Span span{nodes.size(), nodes.size() + node_count - 1};
    if (!spans_.emplace(name, span).second) return fail("two systems or sets are named '{}'", name);
    nodes.resize(span.last + 1, {name});
    if (span.last != span.first) nodes[span.last].waits_for.push_back(span.first);
    return {};
  }

  void order(const std::string& earlier, const std::string& later) {
    if (!spans_.contains(earlier) || !spans_.contains(later)) return;
    nodes[spans_[later].first].waits_for.push_back(spans_[earlier].last);
  }

  void join(std::size_t system, const std::string& set) {
    if (!spans_.contains(set)) return;
    nodes[system].waits_for.push_back(spans_[set].first);
    nodes[spans_[set].last].waits_for.push_back(system);
  }

  std::vector<Node> nodes;

 private:
  std::map<std::string, Span> spans_;
};

using Systems = std::span<const System* const>;

Result<Graph> graph_of(Systems systems, std::span<const SystemSet> sets) {
  Graph graph;
  for (const System* system : systems) PATINA_TRY(graph.add(system->name, 1));
  for (const SystemSet& set : sets) PATINA_TRY(graph.add(set.name, 2));
  const auto order = [&](const auto& member) {
    for (const std::string& earlier : member.after) graph.order(earlier, member.name);
    for (const std::string& later : member.before) graph.order(member.name, later);
  };
  std::ranges::for_each(sets, order);
  for (std::size_t index = 0; index < systems.size(); ++index) {
    for (const std::string& set : systems[index]->sets) graph.join(index, set);
    order(*systems[index]);
  }
  return graph;
}

bool conflict(const System& a, const System& b) {
  return a.run_alone || b.run_alone || a.access.conflicts_with(b.access);
}

class Placer {
 public:
  Placer(const Graph& graph, Systems systems)
      : graph_(graph), systems_(systems), next_batch_(graph.nodes.size(), unplaced) {}

  // Places all that the node waits for, then the node.
  Result<> place(std::size_t node) {
    if (next_batch_[node] != unplaced) return {};
    if (const auto again = std::ranges::find(path_, node); again != path_.end()) {
      std::vector<std::string> names;
      for (auto member = path_.end(); member != again;)
        names.push_back(graph_.nodes[*--member].name);
      names.erase(std::unique(names.begin(), names.end()), names.end());
      return fail("these wait for each other in a cycle: {}", fmt::join(names, ", "));
    }
    path_.push_back(node);
    std::size_t batch = 0;
    for (const std::size_t earlier : graph_.nodes[node].waits_for) {
      PATINA_TRY(place(earlier));
      batch = std::max(batch, next_batch_[earlier]);
    }
    path_.pop_back();
    next_batch_[node] = node < systems_.size() ? add_system(node, batch) + 1 : batch;
    return {};
  }

  Batches batches;

 private:
  static constexpr std::size_t unplaced = ~std::size_t{0};

  std::size_t add_system(std::size_t system, std::size_t batch) {
    for (std::size_t other = 0; other < systems_.size(); ++other) {
      if (next_batch_[other] != unplaced && next_batch_[other] > batch &&
          conflict(*systems_[system], *systems_[other])) {
        batch = std::max(batch, next_batch_[other]);
      }
    }
    if (batch == batches.size()) batches.emplace_back();
    batches[batch].push_back(system);
    return batch;
  }

  const Graph& graph_;
  Systems systems_;
  std::vector<std::size_t> next_batch_;  // For each node, the first batch that may follow it.
  std::vector<std::size_t> path_;
};

// Only the systems in `placed` are given a batch.
Result<Batches> arrange(Systems systems, std::span<const SystemSet> sets, Systems placed) {
  const auto graph = graph_of(systems, sets);
  PATINA_TRY(graph);
  Placer placer(*graph, placed);
  for (std::size_t node = 0; node < graph->nodes.size(); ++node) PATINA_TRY(placer.place(node));
  return std::move(placer.batches);
}

}  // namespace

Result<Batches> order_systems(Systems systems, std::span<const SystemSet> sets) {
  return arrange(systems, sets, systems);
}

Result<> check_order(Systems systems, std::span<const SystemSet> sets) {
  return arrange(systems, sets, {}).map([](const Batches&) {});
}

}  // namespace patina
