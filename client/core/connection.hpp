// A player's stay on one server or cluster: an encrypted Client, and a new one whenever the last
// was sent on, or cut off through no fault of the player's. It has no socket and no clock of its
// own.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/core/client.hpp"
#include "common/random.hpp"
#include "common/secure/secure_client.hpp"

namespace patina {

// Makes a plain transport that is connecting to the server.
using Dial = std::function<Result<std::shared_ptr<Transport>>()>;

enum class Reconnect : std::uint8_t {
  never,
  once_joined,  // A first attempt that fails is the last, as the address may be wrong.
  always,
};

struct ConnectionOptions {
  Hello hello{};
  KeyPair key = KeyPair::random();
  Reconnect reconnect = Reconnect::never;
  Trust trust{};  // Without it, the first server is trusted, and from then on only its key.
  KeySource ephemerals = KeyPair::random;
  Assets* assets = nullptr;  // Outlives the connection.
  std::uint16_t version = protocol_version;
  // Deriving a password's key takes about 0.1 s, within `update` unless this works in the
  // background. Connections to one server may share it.
  std::shared_ptr<PasswordKeyCache> password_keys = std::make_shared<PasswordKeyCache>();
  // As a Dial, to another server of a cluster. Without it, being sent there ends the connection.
  std::function<Result<std::shared_ptr<Transport>>(const Redirect&)> follow{};
};

class Connection {
 public:
  // The pause before an attempt doubles from the one to the other. Each is shortened by up to half
  // at random, so that a server's players do not all return in one tick.
  static constexpr Time first_pause = std::chrono::milliseconds{500};
  static constexpr Time longest_pause = std::chrono::seconds{5};
  // After playing this long, the pauses start again from the first.
  static constexpr Time recovery_time = std::chrono::seconds{10};
  // So many redirects in a row are followed without a pause.
  static constexpr int max_quick_redirects = 3;

  // Fails if the first dial does.
  static Result<std::unique_ptr<Connection>> open(Dial dial, ConnectionOptions options);
  Connection(Dial dial, ConnectionOptions options, std::shared_ptr<Transport> first);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // In place of `Client::update`.
  void update(Time now);
  void leave();

  // Always at the same address, but it starts afresh with each attempt.
  Client& client() { return *client_; }
  [[nodiscard]] const Client& client() const { return *client_; }
  // Grows with each attempt. Whatever was worked out from the client is then void.
  [[nodiscard]] std::uint64_t attempts() const { return attempts_; }

  // For good.
  [[nodiscard]] bool ended() const { return ended_; }
  // From being cut off until playing again.
  [[nodiscard]] bool reconnecting() const { return !ended_ && retries_ > 0; }
  // From being sent to another world until playing there, or being cut off. Null otherwise.
  [[nodiscard]] const Redirect* travelling_to() const {
    return redirects_ > 0 && retries_ == 0 && !ended_ ? &*redirect_ : nullptr;
  }
  // While reconnecting: which try is under way or awaited, from 1.
  [[nodiscard]] int retries() const { return retries_; }
  // Why the last attempt ended: a sentence for the player.
  [[nodiscard]] const std::string& reason() const { return reason_; }

 private:
  void start(std::shared_ptr<Transport> wire);
  void follow_end(Time now);
  void pause(Time now);
  Result<> trust(const PublicKey& server);

  Dial dial_;
  ConnectionOptions options_;
  Random random_;
  std::shared_ptr<Transport> wire_;
  std::optional<SecureClient> secure_;
  std::optional<Client> client_;  // Always there.
  std::optional<PublicKey> first_server_;
  std::optional<Redirect> redirect_;  // The latest.
  bool is_redirected_ = false;        // The attempt goes there, and not to the first server.
  int redirects_ = 0;                 // Since it last played.
  bool has_played_ = false;           // In this attempt.
  bool met_a_stranger_ = false;       // The same.
  std::uint64_t attempts_ = 0;
  int retries_ = 0;
  Time next_pause_ = first_pause;
  std::optional<Time> retry_at_;
  std::optional<Time> joined_at_;  // Most recently.
  std::string reason_;
  bool ended_ = false;
};

}  // namespace patina
