#include "common/net/enet_bridge.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "common/net/batch_receiver.hpp"
#include "common/net/enet_datagram.hpp"

namespace patina {
namespace {

// Far fewer than the pair's buffer holds, as ENet would drop what does not fit.
constexpr std::size_t max_uncollected = 16;

}  // namespace

// A connected socket of this type ignores the address that ENet sends to.
Result<EnetBridge::Sockets> EnetBridge::open_sockets() {
  std::array<int, 2> pair{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair.data()) != 0)
    return fail("cannot open a socket pair: {}", std::generic_category().message(errno));
  return Sockets{Descriptor(pair[0]), Descriptor(pair[1])};
}

EnetBridge::EnetBridge(Descriptor ours, EnetHost& host, Callbacks callbacks)
    : socket_(std::move(ours)),
      host_(host),
      callbacks_(std::move(callbacks)),
      first_addresses_(host.slots()) {
  host.set_hooks(
      {.after_read = std::bind_front(&EnetBridge::after_read, this), .before_write = [this] {
         if (uncollected_ == max_uncollected) collect();
         ++uncollected_;
       }});
}

bool EnetBridge::give(const Datagram& datagram) {
  if (send(socket_.number(), datagram.bytes.data(), datagram.bytes.size(), MSG_NOSIGNAL) < 0)
    return false;
  // As of now: if the peer index changes hands before ENet reads this, ENet discards it.
  const std::size_t peer_index = tag_of(datagram.bytes).peer_index;
  unread_.push_back({datagram.path, std::nullopt});
  if (peer_index < first_addresses_.size()) unread_.back().known_as = first_addresses_[peer_index];
  return true;
}

void EnetBridge::collect() {
  std::array<char, BatchReceiver::max_datagram_bytes> bytes;
  for (; uncollected_ > 0; --uncollected_) {
    const ssize_t size = recv(socket_.number(), bytes.data(), bytes.size(), 0);
    if (size <= 0) continue;
    const std::string_view datagram(bytes.data(), static_cast<std::size_t>(size));
    if (const std::size_t peer_index = tag_of(datagram).peer_index;
        peer_index < first_addresses_.size())
      callbacks_.written(peer_index, datagram);
  }
}

std::optional<Address> EnetBridge::after_read(std::span<char> datagram) {
  const auto [path, known_as] = unread_.front();
  unread_.pop_front();
  if (known_as) return known_as;

  // ENet tags all that it writes with the number that the client asked for. With the peer index in
  // that number's place, each datagram says whom it is for.
  const auto peer_index = host_.next_free_peer_index();
  const auto client_peer_index =
      peer_index ? exchange_client_peer_index(datagram, static_cast<std::uint16_t>(*peer_index))
                 : std::nullopt;
  if (!client_peer_index) return std::nullopt;
  collect();  // Some may be for the peer index's last client.
  first_addresses_[*peer_index] = path.remote;
  callbacks_.newcomer(*peer_index, path, *client_peer_index);
  return path.remote;
}

}  // namespace patina
