#include "tests/support/lossy_network.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "common/assert.hpp"

namespace patina {

class LossyNetwork::End : public Transport {
 public:
  using Kind = TransportEvent::Kind;

  End(LossyNetwork& network, PeerId id, const Link& link)
      : connection{link, link}, network_(network), id_(id) {}

  void open(PeerId peer) {
    peers_.insert(peer);
    inbox_.emplace(network_.now_, Packet{Kind::connected, peer});
  }

  void poll(const Listener& listener) override {
    while (!inbox_.empty() && inbox_.begin()->first <= network_.now_) {
      const Packet packet = std::move(inbox_.extract(inbox_.begin()).mapped());
      if (!peers_.contains(packet.from)) continue;
      if (packet.kind == Kind::disconnected) peers_.erase(packet.from);
      listener({packet.kind, packet.from, packet.channel, packet.bytes});
    }
  }

  void send(PeerId peer, Channel channel, std::string_view bytes) override {
    PATINA_ASSERT(bytes.size() <= max_message_bytes);
    if (!peers_.contains(peer)) return;
    const bool oversized = !is_server() && bytes.size() > payload_bytes;
    const Packet packet{oversized ? Kind::oversized : Kind::message, id_, channel,
                        std::string(bytes)};
    if (channel == Channel::control) return send_in_order(peer, packet);

    if (is_server()) {
      std::size_t& largest = end(peer).connection.largest_delta;
      largest = std::max(largest, bytes.size());
    }
    const Link& link = link_to(peer);
    for (int copies = network_.random_.chance(link.duplication) ? 2 : 1; copies > 0; --copies) {
      if (!network_.random_.chance(link.loss)) end(peer).inbox_.emplace(arrival(link), packet);
    }
  }

  void flush() override {}

  void close(PeerId peer) override {
    if (peers_.erase(peer) > 0) send_in_order(peer, {Kind::disconnected, id_});
  }

  [[nodiscard]] std::size_t max_payload(PeerId) const override { return payload_bytes; }

  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    std::size_t bytes = 0;
    for (const auto& [time, packet] : end(peer).inbox_) {
      if (packet.from == id_ && packet.channel == Channel::control) bytes += packet.bytes.size();
    }
    return bytes;
  }

  [[nodiscard]] std::string address(PeerId peer) const override {
    return "test:" + std::to_string(raw(peer));
  }

  Connection connection;  // Unused on the server's end.

 private:
  struct Packet {
    Kind kind{};
    PeerId from{};
    Channel channel = Channel::control;
    std::string bytes{};
  };

  [[nodiscard]] bool is_server() const { return id_ == PeerId{0}; }
  [[nodiscard]] End& end(PeerId peer) const { return *network_.ends_[raw(peer)]; }
  const Link& link_to(PeerId peer) {
    return is_server() ? end(peer).connection.down : connection.up;
  }

  Time arrival(const Link& link) {
    const auto jitter = static_cast<std::uint64_t>(link.jitter.count());
    return network_.now_ + link.delay + Time{network_.random_.below(jitter + 1)};
  }

  void send_in_order(PeerId peer, const Packet& packet) {
    Time& last = last_control_[peer];
    last = std::max(last, arrival(link_to(peer)));
    end(peer).inbox_.emplace(last, packet);
  }

  LossyNetwork& network_;
  PeerId id_;
  std::set<PeerId> peers_;
  std::map<PeerId, Time> last_control_;
  std::multimap<Time, Packet> inbox_;
};

LossyNetwork::LossyNetwork(std::uint64_t seed) : random_(seed) {
  ends_.push_back(std::make_unique<End>(*this, PeerId{0}, Link{}));
}

LossyNetwork::~LossyNetwork() = default;

Transport& LossyNetwork::server() { return *ends_.front(); }

std::pair<Transport&, LossyNetwork::Connection&> LossyNetwork::connect(const Link& link) {
  const PeerId id{ends_.size()};
  End& client = *ends_.emplace_back(std::make_unique<End>(*this, id, link));
  client.open(PeerId{0});
  ends_.front()->open(id);
  return {client, client.connection};
}

std::shared_ptr<Transport> LossyNetwork::dial(const Link& link) {
  return {&connect(link).first, [](Transport* end) { end->close(PeerId{0}); }};
}

}  // namespace patina
