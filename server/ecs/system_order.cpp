#include "server/ecs/system_order.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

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

  Result<> order(const std::string& earlier, const std::string& later) {
    PATINA_TRY(known(earlier));
    PATINA_TRY(known(later));
    nodes[spans_[later].first].waits_for.push_back(spans_[earlier].last);
    return {};
  }

  Result<> join(std::size_t system, const std::string& set) {
    PATINA_TRY(known(set));
    nodes[system].waits_for.push_back(spans_[set].first);
    nodes[spans_[set].last].waits_for.push_back(system);
    return {};
  }

  std::vector<Node> nodes;

 private:
  [[nodiscard]] Result<> known(const std::string& name) const {
    if (!spans_.contains(name)) return fail("there is no system or set named '{}'", name);
    return {};
  }

  std::map<std::string, Span> spans_;
};

Result<Graph> graph_of(std::span<const System> systems, std::span<const SystemSet> sets) {
  Graph graph;
  for (const System& system : systems) PATINA_TRY(graph.add(system.name, 1));
  for (const SystemSet& set : sets) PATINA_TRY(graph.add(set.name, 2));
  for (const SystemSet& set : sets) {
    for (const std::string& earlier : set.after) PATINA_TRY(graph.order(earlier, set.name));
  }
  for (std::size_t index = 0; index < systems.size(); ++index) {
    const System& system = systems[index];
    for (const std::string& set : system.sets) PATINA_TRY(graph.join(index, set));
    for (const std::string& earlier : system.after) PATINA_TRY(graph.order(earlier, system.name));
    for (const std::string& later : system.before) PATINA_TRY(graph.order(system.name, later));
  }
  return graph;
}

bool conflict(const System& a, const System& b) {
  return a.run_alone || b.run_alone || a.access.conflicts_with(b.access);
}

class Placer {
 public:
  Placer(const Graph& graph, std::span<const System> systems)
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
      if (next_batch_[other] != unplaced && conflict(systems_[system], systems_[other])) {
        batch = std::max(batch, next_batch_[other]);
      }
    }
    if (batch == batches.size()) batches.emplace_back();
    batches[batch].push_back(system);
    return batch;
  }

  const Graph& graph_;
  std::span<const System> systems_;
  std::vector<std::size_t> next_batch_;  // For each node, the first batch that may follow it.
  std::vector<std::size_t> path_;
};

}  // namespace

Result<Batches> order_systems(std::span<const System> systems, std::span<const SystemSet> sets) {
  const auto graph = graph_of(systems, sets);
  PATINA_TRY(graph);
  Placer placer(*graph, systems);
  for (std::size_t node = 0; node < graph->nodes.size(); ++node) PATINA_TRY(placer.place(node));
  return std::move(placer.batches);
}

}  // namespace patina
