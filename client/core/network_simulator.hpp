// A worse network on purpose, for trying things out: a client's transport, with delay and loss.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "common/random.hpp"
#include "common/tick.hpp"
#include "common/transport.hpp"

namespace patina {

struct NetworkConditions {
  static constexpr int max_delay_ms = 2000;
  static constexpr int max_loss_percent = 90;

  Time delay{};     // Added to the round trip, half each way.
  double loss = 0;  // The share of state messages that is dropped, each way.
};

class NetworkSimulator final : public Transport {
 public:
  // With more waiting in one direction, the oldest go early.
  static constexpr std::size_t max_waiting = 65536;

  NetworkSimulator(std::shared_ptr<Transport> wire, NetworkConditions network_conditions,
                   std::function<Time()> clock, std::uint64_t seed);

  void poll(const Listener& listener) override;
  void send(PeerId peer, Channel channel, std::string_view bytes) override;
  void flush() override;
  void close(PeerId peer) override;

  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return wire_->max_payload(peer);
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    return wire_->queued_bytes(peer);
  }
  [[nodiscard]] std::string address(PeerId peer) const override { return wire_->address(peer); }

 private:
  struct Waiting {
    Time due{};
    TransportEvent event{};
    std::string bytes{};
  };

  void hold(const TransportEvent& event, std::deque<Waiting>& queue);
  static void release(std::deque<Waiting>& queue, Time now, const Listener& listener);
  void send_due(Time now);

  std::shared_ptr<Transport> wire_;
  NetworkConditions network_conditions_;
  std::function<Time()> clock_;
  Random random_;
  std::deque<Waiting> incoming_;
  std::deque<Waiting> outgoing_;
};

}  // namespace patina
