#include "client/core/hindrance.hpp"

#include <utility>

namespace patina {

HinderedTransport::HinderedTransport(std::shared_ptr<Transport> wire, Hindrance hindrance,
                                     std::function<Time()> clock, std::uint64_t seed)
    : wire_(std::move(wire)), hindrance_(hindrance), clock_(std::move(clock)), random_(seed) {}

void HinderedTransport::poll(const Listener& listener) {
  flush();
  wire_->poll([this](const TransportEvent& event) { hold(event, incoming_); });
  release(incoming_, clock_(), listener);
}

void HinderedTransport::send(PeerId peer, Channel channel, std::string_view bytes) {
  hold({TransportEvent::Kind::message, peer, channel, bytes}, outgoing_);
}

void HinderedTransport::flush() {
  send_due(clock_());
  wire_->flush();
}

void HinderedTransport::close(PeerId peer) {
  send_due(Time::max());
  incoming_.clear();
  wire_->close(peer);
}

void HinderedTransport::hold(const TransportEvent& event, std::deque<Waiting>& queue) {
  const bool may_be_lost =
      event.kind == TransportEvent::Kind::message && event.channel == Channel::state;
  if (may_be_lost && random_.chance(hindrance_.loss)) return;
  queue.push_back({clock_() + hindrance_.delay / 2, event, std::string(event.bytes)});
}

void HinderedTransport::release(std::deque<Waiting>& queue, Time now, const Listener& listener) {
  while (!queue.empty() && (queue.front().due <= now || queue.size() > max_waiting)) {
    Waiting next = std::move(queue.front());
    queue.pop_front();
    next.event.bytes = next.bytes;
    listener(next.event);
  }
}

void HinderedTransport::send_due(Time now) {
  release(outgoing_, now, [this](const TransportEvent& event) {
    wire_->send(event.peer, event.channel, event.bytes);
  });
}

}  // namespace patina
