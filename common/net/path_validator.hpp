// Decides when a connection follows its client to a new address, as after a NAT has changed the
// client's port. It is a simpler form of QUIC's path validation (RFC 9000, section 8.2).
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "common/net/udp_socket.hpp"
#include "common/tick.hpp"

namespace patina {

class PathValidator {
 public:
  // An eavesdropper's copy of a message may arrive before the original, but the original follows.
  // So the present path must stay silent for this long, which is longer than a player ever does.
  static constexpr Time quiet_time = std::chrono::milliseconds{300};

  // For any datagram.
  void heard_on_present_path() { candidate_.reset(); }
  // For a message by another path that has proven authentic and new. It may give a token to send
  // there. Only a client that receives at that address can return it, so none can have its traffic
  // sent to a stranger.
  std::optional<std::uint32_t> heard_on(const UdpPath& path, Time now);

  // The last that was given. It is kept, so that late answers are still known for what they are.
  [[nodiscard]] std::optional<std::uint32_t> token() const { return token_; }
  // For that token's return. True if the connection is to use this path from now on.
  bool confirm(const UdpPath& path);

 private:
  struct Candidate {
    UdpPath path{};
    Time since{};
    bool challenged = false;
  };

  std::optional<Candidate> candidate_;
  std::optional<std::uint32_t> token_;
};

}  // namespace patina
