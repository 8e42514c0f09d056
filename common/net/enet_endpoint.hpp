// What a client's and a server's transport share: peers' ids, and the limits on sending and
// closing.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/ids.hpp"
#include "common/net/enet_host.hpp"

namespace patina {

class EnetEndpoint : public EnetTransport {
 public:
  void send(PeerId id, Channel channel, std::string_view bytes) override;
  void close(PeerId id) override;
  [[nodiscard]] std::size_t max_payload(PeerId id) const override;
  [[nodiscard]] std::size_t queued_bytes(PeerId id) const override;

  void wait(Time limit) override;
  void linger(Time limit) override;
  [[nodiscard]] Address local_address() const override;
  [[nodiscard]] SocketBuffers buffers() const override;

 protected:
  // `socket` is the one on the network.
  EnetEndpoint(std::unique_ptr<EnetHost> host, int socket, Time handshake_timeout);

  // The peer index of a peer that has not gone.
  [[nodiscard]] std::optional<std::size_t> find(PeerId id) const {
    const std::size_t peer_index = raw(id) & ((1U << peer_index_bits) - 1);
    return peer_index < slots_.size() && slots_[peer_index].id == id ? std::optional(peer_index)
                                                                     : std::nullopt;
  }
  [[nodiscard]] std::optional<PeerId> id_in(std::size_t peer_index) const {
    return slots_[peer_index].id;
  }
  [[nodiscard]] std::size_t max_payload_in(std::size_t peer_index) const {
    return slots_[peer_index].max_payload;
  }
  void assign_id(std::size_t peer_index);
  [[nodiscard]] EnetHost& host() const { return *host_; }

  // Passes on one of ENet's events, unless its peer has been closed.
  void report(const EnetHost::Event& event, const Listener& listener);
  // For events of our own, which ENet will not report.
  void notice(const TransportEvent& event) { noticed_.push_back(event); }
  void report_noticed(const Listener& listener);
  // Has ENet send what it was given since the last call. Gives the number of sends that failed.
  std::size_t flush_host();
  // Call often. It frees the peers of connections that never finish opening or closing, and gives
  // true once in each `sweep_period`.
  bool sweep(Time now);
  // Before the host is destroyed.
  void disconnect_all();

  static constexpr Time sweep_period = std::chrono::milliseconds{250};
  // A flood cannot hold up a tick: what these leave unread waits for the next `poll`.
  static constexpr int max_passes_per_poll = 512;
  [[nodiscard]] std::size_t max_datagrams_per_poll() const { return 1024 + 4 * slots_.size(); }

 private:
  // A PeerId is the count of connections so far, followed by the peer index in these bits.
  static constexpr unsigned peer_index_bits = 12;

  struct Slot {
    std::optional<PeerId> id;  // Until `close` or `disconnected`.
    std::size_t max_payload = min_payload_bytes + seal_bytes;
  };

  // When to give up on a connection that is half open or half closed.
  struct Deadline {
    Time time{};
    std::uint32_t connection = 0;
  };

  std::unique_ptr<EnetHost> host_;
  int socket_;
  Time handshake_timeout_;
  std::vector<Slot> slots_;
  std::vector<std::optional<Deadline>> deadlines_;
  std::vector<TransportEvent> noticed_;
  bool unflushed_ = true;
  std::uint64_t connections_ = 0;
  Time next_sweep_{};
};

}  // namespace patina
