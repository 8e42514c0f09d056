#include "server/session/asset_desk.hpp"

#include <algorithm>

#include "proto/control.hpp"

namespace patina {

Result<> AssetDesk::ask(PeerId peer, SharedBytes file) {
  const auto known = std::ranges::find(customers_, peer, &Customer::peer);
  Customer& customer = known != customers_.end() ? *known : customers_.emplace_back(Customer{peer});
  if (customer.files.size() == Fetch::max_waiting)
    return fail("bad message: over {} assets were asked for at once", Fetch::max_waiting);
  customer.files.push_back(file ? std::move(file) : std::make_shared<const std::string>());
  return {};
}

void AssetDesk::forget(PeerId peer) {
  std::erase_if(customers_, [peer](const Customer& customer) { return customer.peer == peer; });
}

void AssetDesk::send(std::size_t budget_bytes) {
  std::size_t spent_bytes = 0;
  for (std::size_t busy_in_a_row = 0;
       busy_in_a_row < customers_.size() && spent_bytes < budget_bytes;) {
    Customer& customer = customers_.front();
    if (transport_.queued_bytes(customer.peer) >= max_unacknowledged_bytes) {
      ++busy_in_a_row;
    } else {
      busy_in_a_row = 0;
      const std::string& file = *customer.files.front();
      AssetPiece piece{file.substr(
          customer.sent_bytes, transport_.max_payload(customer.peer) - AssetPiece::framing_bytes)};
      customer.sent_bytes += piece.bytes.size();
      piece.last = customer.sent_bytes == file.size();
      transport_.send(customer.peer, Channel::control, encode(piece));
      spent_bytes += piece.bytes.size() + AssetPiece::framing_bytes;
      if (piece.last) {
        customer.files.pop_front();
        customer.sent_bytes = 0;
      }
    }
    if (!customer.files.empty()) customers_.push_back(std::move(customer));
    customers_.pop_front();
  }
}

}  // namespace patina
