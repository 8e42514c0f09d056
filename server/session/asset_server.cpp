#include "server/session/asset_server.hpp"

#include <algorithm>

#include "proto/wire/control.hpp"

namespace patina {

Result<> AssetServer::ask(PeerId peer, SharedBytes file) {
  const auto known = std::ranges::find(recipients_, peer, &Recipient::peer);
  Recipient& recipient =
      known != recipients_.end() ? *known : recipients_.emplace_back(Recipient{peer});
  if (recipient.files.size() == Fetch::max_waiting)
    return fail("bad message: over {} assets were asked for at once", Fetch::max_waiting);
  recipient.files.push_back(file ? std::move(file) : std::make_shared<const std::string>());
  return {};
}

void AssetServer::forget(PeerId peer) {
  std::erase_if(recipients_, [peer](const Recipient& recipient) { return recipient.peer == peer; });
}

void AssetServer::send(std::size_t budget_bytes) {
  std::size_t spent_bytes = 0;
  for (std::size_t busy_in_a_row = 0;
       busy_in_a_row < recipients_.size() && spent_bytes < budget_bytes;) {
    Recipient& recipient = recipients_.front();
    if (transport_.queued_bytes(recipient.peer) >= max_unacknowledged_bytes) {
      ++busy_in_a_row;
    } else {
      busy_in_a_row = 0;
      const std::string& file = *recipient.files.front();
      AssetPiece piece{file.substr(recipient.sent_bytes, transport_.max_payload(recipient.peer) -
                                                             AssetPiece::framing_bytes)};
      recipient.sent_bytes += piece.bytes.size();
      piece.last = recipient.sent_bytes == file.size();
      transport_.send(recipient.peer, Channel::control, encode(piece));
      spent_bytes += piece.bytes.size() + AssetPiece::framing_bytes;
      if (piece.last) {
        recipient.files.pop_front();
        recipient.sent_bytes = 0;
      }
    }
    if (!recipient.files.empty()) recipients_.push_back(std::move(recipient));
    recipients_.pop_front();
  }
}

}  // namespace patina
