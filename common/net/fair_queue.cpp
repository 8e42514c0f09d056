#include "common/net/fair_queue.hpp"

#include <vector>

namespace patina {
namespace {

// One refusal does not end a drain, as traffic shaping may hold back one destination alone.
constexpr std::size_t max_refusals_per_drain = 16;

}  // namespace

std::size_t FairQueue::push(Flow flow, const Datagram& datagram) {
  std::deque<Waiting>& queue = queues_[flow];
  if (queue.empty()) turns_.push_back(flow);
  if (flow.channel == Channel::control && queue.size() == max_control_datagrams) return 1;
  queue.push_back({datagram.path, std::string(datagram.bytes)});
  if (flow.channel == Channel::control || queue.size() <= max_state_datagrams) return 0;
  queue.pop_front();
  return 1;
}

std::size_t FairQueue::drain(const SendDatagrams& send) {
  std::size_t dropped = 0;
  std::vector<Flow> refused;
  while (!turns_.empty() && refused.size() < max_refusals_per_drain) {
    const Flow flow = turns_.front();
    turns_.pop_front();
    std::deque<Waiting>& queue = queues_.at(flow);
    const Datagram next{queue.front().path, queue.front().bytes};
    const SendResult result = send({&next, 1});
    if (result.full) {
      refused.push_back(flow);
      continue;
    }
    dropped += 1 - result.sent;
    queue.pop_front();
    if (queue.empty()) {
      queues_.erase(flow);
    } else {
      turns_.push_back(flow);
    }
  }
  turns_.insert(turns_.begin(), refused.begin(), refused.end());
  return dropped;
}

}  // namespace patina
