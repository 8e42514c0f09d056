#include "server/replication/backlog.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "common/assert.hpp"

namespace patina {
namespace {

using Kind = PendingUpdate::Kind;

// About as many blocks as a usual view has.
constexpr std::size_t usual_queues = 256;

std::int16_t middle_of_block(int tile) {
  return static_cast<std::int16_t>(tile - tile % Backlog::block_side + Backlog::block_side / 2);
}

}  // namespace

std::uint64_t Backlog::Queue::key() const {
  return std::uint64_t{std::bit_cast<std::uint32_t>(middle)} << 8U |
         std::uint64_t{raw(priority)} << 1U | (removals ? 1U : 0U);
}

Backlog::Backlog(std::size_t expected) {
  nodes_.reserve(expected);
  by_id_.reserve(expected);
  const std::size_t queues = std::min(expected, usual_queues);
  queues_.reserve(queues);
  free_queues_.reserve(queues);
  by_key_.reserve(queues);
  rotation_.reserve(queues);
  heap_.reserve(queues);
}

void Backlog::add(const PendingUpdate& update, std::uint32_t tag) {
  const auto spare = free_node_ != none ? free_node_ : static_cast<std::uint32_t>(nodes_.size());
  const auto [found, is_new] = by_id_.try_emplace(update.id, spare);
  const std::uint32_t node = found->second;
  if (is_new) {
    if (node == nodes_.size()) nodes_.emplace_back();
    free_node_ = nodes_[node].newer;
    nodes_[node].entry = {update.id, tag, update.priority, update.kind};
    return link(node, queue_for(nodes_[node].entry, update.spot));
  }

  Entry& entry = nodes_[node].entry;
  if (entry.kind == Kind::first_sight && update.kind == Kind::removal) return erase(node);
  if (entry.kind != update.kind)
    entry.kind = update.kind == Kind::removal ? Kind::removal : Kind::change;
  entry.tag = none;
  entry.priority = std::min(entry.priority, update.priority);
  // One that changes again keeps its place, or among many such it might never reach an end.
  const std::uint32_t queue = queue_for(entry, update.spot);
  if (queue == nodes_[node].queue) return;
  unlink(node);
  link(node, queue);
}

std::uint32_t Backlog::queue_for(const Entry& entry, Spot spot) {
  Queue queue{.priority = entry.priority, .removals = entry.kind == Kind::removal};
  if (!queue.removals) queue.middle = {middle_of_block(spot.x), middle_of_block(spot.y)};
  const auto spare =
      free_queues_.empty() ? static_cast<std::uint32_t>(queues_.size()) : free_queues_.back();
  const auto [found, is_new] = by_key_.try_emplace(queue.key(), spare);
  if (!is_new) return found->second;
  if (free_queues_.empty()) {
    queues_.push_back(queue);
  } else {
    free_queues_.pop_back();
    queues_[spare] = queue;
  }
  rotation_.push_back(spare);
  return spare;
}

void Backlog::link(std::uint32_t node, std::uint32_t queue) {
  Queue& ends = queues_[queue];
  if (ends.newest == none) is_ranked_ = false;
  nodes_[node].queue = queue;
  nodes_[node].older = ends.newest;
  nodes_[node].newer = none;
  (ends.newest != none ? nodes_[ends.newest].newer : ends.oldest) = node;
  ends.newest = node;
}

void Backlog::unlink(std::uint32_t node) {
  const Node& gone = nodes_[node];
  Queue& ends = queues_[gone.queue];
  (gone.older != none ? nodes_[gone.older].newer : ends.oldest) = gone.newer;
  (gone.newer != none ? nodes_[gone.newer].older : ends.newest) = gone.older;
}

void Backlog::erase(std::uint32_t node) {
  unlink(node);
  by_id_.erase(nodes_[node].entry.id);
  nodes_[node].newer = std::exchange(free_node_, node);
}

// Removals count as nearest. They are small, and a client that walks must not go on collecting what
// it has left behind.
void Backlog::rank_from(Spot centre) {
  if (is_ranked_ && centre == centre_) return;
  is_ranked_ = true;
  centre_ = centre;
  heap_.clear();
  for (const std::uint32_t number : rotation_) {
    const Queue& queue = queues_[number];
    if (queue.newest == none) continue;
    constexpr std::int64_t farthest = (1 << 24) - 1;
    const std::int64_t dx = queue.middle.x - centre.x;
    const std::int64_t dy = queue.middle.y - centre.y;
    const auto distance =
        static_cast<std::uint64_t>(queue.removals ? 0 : std::min(dx * dx + dy * dy, farthest));
    heap_.push_back(std::uint64_t{raw(queue.priority)} << 56U | distance << 32U | number);
  }
  std::ranges::make_heap(heap_, std::greater{});
}

std::uint32_t Backlog::most_urgent_queue() {
  const auto top = [this] { return static_cast<std::uint32_t>(heap_.front()); };
  while (queues_[top()].newest == none) {
    std::ranges::pop_heap(heap_, std::greater{});
    heap_.pop_back();
  }
  return top();
}

// It frees the empty ones that it passes.
std::uint32_t Backlog::queue_in_turn() {
  for (;; rotation_.pop_back()) {
    if (in_turn_ >= rotation_.size()) in_turn_ = 0;
    const std::uint32_t number = rotation_[in_turn_];
    if (queues_[number].newest != none) return number;
    by_key_.erase(queues_[number].key());
    free_queues_.push_back(number);
    rotation_[in_turn_] = rotation_.back();
  }
}

const Backlog::Entry& Backlog::next() {
  PATINA_ASSERT(is_ranked_ && size() > 0);
  const Queue& queue =
      queues_[turn_ % turns_per_round == 0 ? queue_in_turn() : most_urgent_queue()];
  next_ = queue.newest_next ? queue.newest : queue.oldest;
  return nodes_[next_].entry;
}

void Backlog::pop() {
  if (turn_++ % turns_per_round == 0) ++in_turn_;
  bool& newest_next = queues_[nodes_[next_].queue].newest_next;
  newest_next = !newest_next;
  erase(next_);
}

void Backlog::list(std::vector<EntityId>& ids) const {
  for (const auto& [id, node] : by_id_) ids.push_back(id);
}

}  // namespace patina
