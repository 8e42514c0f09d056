// A listener that keeps what a transport reports. Pass it to `poll` with std::ref.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/transport.hpp"

namespace patina {

struct TransportLog {
  using Kind = TransportEvent::Kind;

  void operator()(const TransportEvent& event) {
    if (event.kind == Kind::connected) peers.push_back(event.peer);
    if (event.kind == Kind::message) messages.emplace_back(event.bytes);
    if (event.kind == Kind::disconnected || event.kind == Kind::refused) {
      end = event.kind;
      reason = event.bytes;
    }
  }
  [[nodiscard]] bool connected() const { return !peers.empty(); }

  std::vector<PeerId> peers;
  std::vector<std::string> messages;
  std::optional<Kind> end;
  std::string reason;
};

}  // namespace patina
