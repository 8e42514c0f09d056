// Answers clients' requests for assets, in turn and from a budget of its own. It sends after all
// deltas, so a download takes nothing from any player.
#pragma once

#include <cstddef>
#include <deque>

#include "common/result.hpp"
#include "common/transport.hpp"
#include "server/session/download.hpp"

namespace patina {

class AssetServer {
 public:
  // To one client. It leaves room on the control channel for the map.
  static constexpr std::size_t max_unacknowledged_bytes = std::size_t{48} * 1024;

  explicit AssetServer(Transport& transport) : transport_(transport) {}

  // Without a file, the answer is empty. An error is the reason to drop the client.
  Result<> ask(PeerId peer, SharedBytes file);
  void forget(PeerId peer);
  // Once a tick. It may go over the budget by one datagram.
  void send(std::size_t budget_bytes);

 private:
  struct Recipient {
    PeerId peer{};
    std::deque<SharedBytes> files{};
    std::size_t sent_bytes = 0;  // Of the first.
  };

  Transport& transport_;
  std::deque<Recipient> recipients_;  // The next first.
};

}  // namespace patina
