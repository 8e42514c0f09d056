// A server's end of the encrypted layer, over any transport. It reports a peer as `connected` once
// that has proven its key.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tsl/robin_map.h>

#include "common/secure/opening.hpp"
#include "common/secure/password.hpp"
#include "common/secure/seal.hpp"
#include "common/tick.hpp"

namespace patina {

class SecureServer final : public Transport {
 public:
  static constexpr Time handshake_timeout = std::chrono::seconds{10};
  // Further newcomers are told to try later.
  static constexpr std::size_t max_pending = 1024;
  // Curve multiplications, of which a handshake takes four. Work beyond it waits its turn.
  static constexpr int multiplications_per_second = 3000;
  // Control messages that may follow a handshake which is still waiting.
  static constexpr std::size_t max_early_messages = 4;

  struct Options {
    std::uint16_t version = 0;
    KeyPair key{};
    KeySource ephemerals = KeyPair::random;
    TickRate rate{};  // One `poll` does at most a tick's share of the multiplications.
    // For this server's key. With it, clients are asked to prove the password.
    std::optional<KeyBytes> password_key{};
  };

  // `wire` outlives this.
  SecureServer(Transport& wire, Options options);

  // Before each `poll`, from a steady clock.
  void set_time(Time now) { now_ = now; }
  // Of a peer that is connected.
  [[nodiscard]] const PublicKey& key_of(PeerId peer) const { return peers_.at(peer).key; }
  // It is connected whatever this says, so that it can be refused in sealed words.
  [[nodiscard]] PasswordVerdict password_of(PeerId peer) const { return peers_.at(peer).password; }
  [[nodiscard]] std::size_t pending() const { return pending_.size(); }

  // The two halves of `send`. The first adds the sealed message to `out`. While nothing else is
  // called, several threads may call it at once, each for other peers.
  void seal(PeerId peer, Channel channel, std::string_view bytes, std::string& out);
  void send_sealed(PeerId peer, Channel channel, std::string_view bytes) override {
    wire_.send_sealed(peer, channel, bytes);
  }

  void poll(const Listener& listener) override;
  void send(PeerId peer, Channel channel, std::string_view bytes) override;
  void flush() override { wire_.flush(); }
  void close(PeerId peer) override;

  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return wire_.max_payload(peer) - seal_bytes;
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    return wire_.queued_bytes(peer);
  }
  [[nodiscard]] std::string address(PeerId peer) const override { return wire_.address(peer); }

 private:
  struct Peer {
    Seal seal;
    PublicKey key;
    PasswordVerdict password;
  };

  struct Newcomer {
    Time deadline{};
    std::optional<noise::Handshake> handshake{};  // From when it has been answered.
    std::vector<std::string> unread{};            // While it has any, it is in the queue.
  };

  void handle(const TransportEvent& event, const Listener& listener);
  void handle_newcomer(const TransportEvent& event, const Listener& listener);
  [[nodiscard]] Result<> check_first_message(std::string_view message) const;
  void work(const Listener& listener);
  Result<> answer(PeerId peer, Newcomer& newcomer);
  Result<> admit(PeerId peer, Newcomer& newcomer, const Listener& listener);
  void refuse(PeerId peer, opening::Reply reply, std::string_view reason, const Listener& listener);
  void forget_newcomer(PeerId peer);

  Transport& wire_;
  Options options_;
  // Flat, and ENet's ids end in their peer index: a look-up is one probe.
  tsl::robin_map<PeerId, Peer> peers_;
  std::map<PeerId, Newcomer> pending_;
  std::deque<PeerId> queue_;
  Time now_{};
  Time paid_until_ = Time::min();  // Each multiplication moves it on, and it never passes `now_`.
  std::string incoming_;
  std::string outgoing_;
};

}  // namespace patina
