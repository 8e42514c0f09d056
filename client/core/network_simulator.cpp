#include "client/core/network_simulator.hpp"

#include <utility>

namespace patina {

NetworkSimulator::NetworkSimulator(std::shared_ptr<Transport> wire,
                                   NetworkConditions network_conditions,
                                   std::function<Time()> clock, std::uint64_t seed)
    : wire_(std::move(wire)),
      network_conditions_(network_conditions),
      clock_(std::move(clock)),
      random_(seed) {}

void NetworkSimulator::poll(const Listener& listener) {
  flush();
  wire_->poll([this](const TransportEvent& event) { hold(event, incoming_); });
  release(incoming_, clock_(), listener);
}

void NetworkSimulator::send(PeerId peer, Channel channel, std::string_view bytes) {
  hold({TransportEvent::Kind::message, peer, channel, bytes}, outgoing_);
}

void NetworkSimulator::flush() {
  send_due(clock_());
  wire_->flush();
}

void NetworkSimulator::close(PeerId peer) {
  send_due(Time::max());
  incoming_.clear();
  wire_->close(peer);
}

void NetworkSimulator::hold(const TransportEvent& event, std::deque<Waiting>& queue) {
  const bool may_be_lost =
      event.kind == TransportEvent::Kind::message && event.channel == Channel::state;
  if (may_be_lost && random_.chance(network_conditions_.loss)) return;
  queue.push_back({clock_() + network_conditions_.delay / 2, event, std::string(event.bytes)});
}

void NetworkSimulator::release(std::deque<Waiting>& queue, Time now, const Listener& listener) {
  while (!queue.empty() && (queue.front().due <= now || queue.size() > max_waiting)) {
    Waiting next = std::move(queue.front());
    queue.pop_front();
    next.event.bytes = next.bytes;
    listener(next.event);
  }
}

void NetworkSimulator::send_due(Time now) {
  release(outgoing_, now, [this](const TransportEvent& event) {
    wire_->send(event.peer, event.channel, event.bytes);
  });
}

}  // namespace patina
