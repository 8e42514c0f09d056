// A server's transport. It has the UDP socket, handles state messages itself, and leaves connecting
// and reliable delivery to ENet.
#include <map>
#include <utility>

#include "common/net/batch_receiver.hpp"
#include "common/net/batch_sender.hpp"
#include "common/net/enet_bridge.hpp"
#include "common/net/enet_datagram.hpp"
#include "common/net/enet_endpoint.hpp"
#include "common/net/path_validator.hpp"
#include "common/net/reserved_slots.hpp"

namespace patina {
namespace {

using Kind = TransportEvent::Kind;

constexpr std::size_t max_newcomers_per_sweep = 2048;
constexpr std::size_t max_newcomers_per_host = max_newcomers_per_sweep / 4;
constexpr std::size_t max_queries_per_sweep = 512;
constexpr std::size_t max_queries_per_host = max_queries_per_sweep / 8;

std::string_view view_of(const auto& bytes) { return {bytes.data(), bytes.size()}; }

// Limits how many datagrams of one kind are served between two sweeps, in all and for each host.
class SweepQuota {
 public:
  SweepQuota(std::size_t max_total, std::size_t max_per_host)
      : max_total_(max_total), max_per_host_(max_per_host) {}

  [[nodiscard]] bool take(std::uint32_t host) {
    if (total_ == max_total_ || ++by_host_[host] > max_per_host_) return false;
    ++total_;
    return true;
  }

  void reset() {
    total_ = 0;
    by_host_.clear();
  }

 private:
  std::size_t max_total_;
  std::size_t max_per_host_;
  std::size_t total_ = 0;
  std::map<std::uint32_t, std::size_t> by_host_;
};

// How to reach one client.
struct Link {
  UdpPath path{};
  EnetTag outgoing{};
  std::uint8_t incoming_session = 0;
  std::uint16_t state_messages = 0;  // That it was sent. The count wraps, as ENet expects.
  std::unique_ptr<PathValidator> validator{};  // Once it has been heard by another path.
};

class EnetServer final : public EnetEndpoint {
 public:
  EnetServer(UdpSocket socket, std::unique_ptr<EnetHost> enet, Descriptor bridge,
             const ListenOptions& options)
      : EnetEndpoint(std::move(enet), socket.number(), options.handshake_timeout),
        answer_query_(options.answer_query),
        socket_(std::move(socket)),
        receiver_(socket_),
        sender_(std::bind_front(&UdpSocket::send, &socket_), options.sending_thread),
        links_(host().slots()),
        bridge_(std::move(bridge), host(),
                {.newcomer =
                     [this](std::size_t peer_index, const UdpPath& path,
                            std::uint16_t client_peer_index) {
                       links_[peer_index] = {path, {client_peer_index}};
                     },
                 .written = std::bind_front(&EnetServer::forward, this)}) {}

  ~EnetServer() override {
    disconnect_all();
    bridge_.collect();
    sender_.dispatch();
  }

  void poll(const Listener& listener) override {
    now_ = align_clocks();
    if (sweep(now_)) {
      newcomers_.reset();
      queries_.reset();
    }
    passes_left_ = max_passes_per_poll;
    for (std::size_t count = 0; count < max_datagrams_per_poll() && passes_left_ > 0;) {
      const std::span<const Datagram> datagrams = receiver_.read();
      if (datagrams.empty()) break;
      for (const Datagram& datagram : datagrams) receive(datagram, listener);
      count += datagrams.size();
    }
    service(listener);
    sender_.dispatch();
  }

  void send(PeerId id, Channel channel, std::string_view bytes) override {
    if (!send_state(id, channel, bytes)) EnetEndpoint::send(id, channel, bytes);
  }

  void flush() override {
    failures_ += flush_host();
    bridge_.collect();
    sender_.dispatch();
  }

  void vouch_for_source(PeerId id) override {
    const auto peer_index = find(id);
    if (!peer_index || !new_path_) return;
    Link& link = links_[*peer_index];
    if (!link.validator) link.validator = std::make_unique<PathValidator>();
    if (const auto token = link.validator->heard_on(*new_path_, now_))
      add(*peer_index, Channel::control, *new_path_, view_of(ping_datagram(link.outgoing, *token)),
          {});
  }

  [[nodiscard]] std::string address(PeerId id) const override {
    const auto peer_index = find(id);
    return peer_index ? to_string(links_[*peer_index].path.remote) : "gone";
  }
  [[nodiscard]] Traffic traffic() const override { return traffic_; }
  [[nodiscard]] std::uint64_t socket_errors() const override {
    return failures_ + receiver_.failures() + sender_.failures();
  }

 private:
  void receive(const Datagram& datagram, const Listener& listener) {
    const auto& [path, bytes] = datagram;
    traffic_.received_bytes += bytes.size();
    ++traffic_.received_datagrams;
    // Nothing can be sent to port 0.
    if (bytes.empty() || path.remote.port == 0) return;
    if (bytes.starts_with("\xFF\xFF")) return answer(datagram);
    const EnetTag tag = tag_of(bytes);
    if (tag.peer_index == EnetTag::no_peer_index) {
      if (!newcomers_.take(path.remote.host)) return;
      // So that those who came just before it count.
      if (bridge_.has_unread()) service(listener);
      if (has_peer_index_for(path.remote)) give_to_enet(datagram, std::nullopt, listener);
      return;
    }
    if (tag.peer_index >= links_.size()) return;

    Link& link = links_[tag.peer_index];
    const std::optional<PeerId> id =
        tag.session == link.incoming_session ? id_in(tag.peer_index) : std::nullopt;
    if (link.validator && validate_path(link, datagram)) return;
    if (path != link.path) {
      if (id) receive_by_new_path(*id, datagram, listener);
    } else if (const std::string_view message = lone_state_message(bytes); !message.empty()) {
      if (id) listener({Kind::message, *id, Channel::state, message});
    } else {
      give_to_enet(datagram, id, listener);
    }
  }

  void answer(const Datagram& query) {
    if (!answer_query_ || !queries_.take(query.path.remote.host)) return;
    const std::string bytes = answer_query_(query.bytes);
    const Datagram reply{query.path, bytes};
    if (bytes.empty() || bytes.size() > query.bytes.size() || socket_.send({&reply, 1}).sent == 0)
      return;
    traffic_.sent_bytes += bytes.size();
    ++traffic_.sent_datagrams;
  }

  [[nodiscard]] bool has_unused_slots(std::size_t count) const {
    for (std::size_t peer_index = links_.size(); count > 0 && peer_index-- > 0;)
      count -= host().peer(peer_index).phase == EnetHost::Phase::unused ? 1 : 0;
    return count == 0;
  }

  [[nodiscard]] bool has_peer_index_for(Address newcomer) const {
    if (has_unused_slots(reserved_slots + 1)) return true;
    std::size_t own = 0;
    for (std::size_t peer_index = 0; peer_index < links_.size(); ++peer_index) {
      if (host().peer(peer_index).phase != EnetHost::Phase::unused &&
          links_[peer_index].path.remote.host == newcomer.host) {
        ++own;
      }
    }
    return own < reserved_slots_per_address;
  }

  // True if the datagram answers a challenge. ENet must not see it: it would take the token for a
  // time, and so misjudge the round trip.
  static bool validate_path(Link& link, const Datagram& datagram) {
    PathValidator& validator = *link.validator;
    if (datagram.path == link.path) validator.heard_on_present_path();
    if (!validator.token() || !acknowledges_ping(datagram.bytes, *validator.token())) return false;
    if (validator.confirm(datagram.path)) link.path = datagram.path;
    return true;
  }

  // Anyone may have sent this, so ENet gets none of it. The listener can tell by the seal.
  void receive_by_new_path(PeerId id, const Datagram& datagram, const Listener& listener) {
    const std::string_view message = first_state_message(datagram.bytes);
    if (message.empty() || message.size() > max_payload(id)) return;
    new_path_ = datagram.path;
    listener({Kind::message, id, Channel::state, message, true});
    new_path_.reset();
  }

  void give_to_enet(const Datagram& datagram, std::optional<PeerId> id, const Listener& listener) {
    const Screening screening = screen_datagram(datagram.bytes);
    if (screening.starts_oversized && id) notice({Kind::oversized, *id});
    if (screening.safe_bytes == 0) return;
    const Datagram safe{datagram.path, datagram.bytes.substr(0, screening.safe_bytes)};
    if (bridge_.give(safe)) return;
    service(listener);
    if (!bridge_.give(safe)) ++failures_;
  }

  void service(const Listener& listener) {
    const auto on_event = [&](EnetHost::Event event) {
      if (event.kind == Kind::connected) open(event.peer_index);
      if (event.bytes.size() > max_payload_in(event.peer_index))
        event = {Kind::oversized, event.peer_index, event.channel};
      report(event, listener);
    };
    for (bool more = true; more && passes_left_ > 0; --passes_left_) {
      const EnetHost::Pass pass = host().service(std::cref(on_event));
      if (pass == EnetHost::Pass::failed) ++failures_;
      bridge_.collect();
      report_noticed(listener);
      more = pass != EnetHost::Pass::drained || bridge_.has_unread();
    }
  }

  void open(std::size_t peer_index) {
    const EnetHost::Peer peer = host().peer(peer_index);
    links_[peer_index].incoming_session = peer.incoming_session;
    links_[peer_index].outgoing.session = peer.outgoing_session;
    assign_id(peer_index);
  }

  // A state message that fits one datagram is spared ENet's two allocations and its walk over all
  // the peers. False for any other.
  bool send_state(PeerId id, Channel channel, std::string_view message) {
    const auto peer_index = find(id);
    if (!peer_index || channel != Channel::state || message.size() > max_payload_in(*peer_index))
      return false;
    Link& link = links_[*peer_index];
    add(*peer_index, channel, link.path,
        view_of(state_header(link.outgoing, ++link.state_messages, message.size())), message);
    return true;
  }

  void forward(std::size_t peer_index, std::string_view datagram) {
    const Link& link = links_[peer_index];
    const auto tag = retagged(datagram, link.outgoing.peer_index);
    add(peer_index, Channel::control, link.path, view_of(tag), datagram.substr(tag.size()));
  }

  void add(std::size_t peer_index, Channel channel, const UdpPath& path, std::string_view header,
           std::string_view body) {
    sender_.add({static_cast<std::uint16_t>(peer_index), channel}, path, header, body);
    traffic_.sent_bytes += header.size() + body.size();
    ++traffic_.sent_datagrams;
  }

  std::function<std::string(std::string_view)> answer_query_;
  UdpSocket socket_;
  BatchReceiver receiver_;
  BatchSender sender_;
  std::vector<Link> links_;
  EnetBridge bridge_;
  std::optional<UdpPath> new_path_;  // While a message that came by one is being reported.
  Traffic traffic_;
  std::uint64_t failures_ = 0;
  Time now_{};
  int passes_left_ = 0;
  SweepQuota newcomers_{max_newcomers_per_sweep, max_newcomers_per_host};
  SweepQuota queries_{max_queries_per_sweep, max_queries_per_host};
};

}  // namespace

Result<std::unique_ptr<EnetTransport>> EnetTransport::listen(const ListenOptions& options) {
  if (options.peers < 1 || options.peers > ListenOptions::max_peers) {
    return fail("a server holds 1 to {} peers, not {}", ListenOptions::max_peers, options.peers);
  }
  const auto address = resolve(options.bind, options.port);
  if (!address) return fail("cannot listen: {}", address.error());
  const std::size_t slots = options.peers + ListenOptions::spare_slots;
  auto socket = UdpSocket::bind(*address, options.socket_buffer_bytes());
  if (!socket) return fail("cannot listen on {}: {}", to_string(*address), socket.error());
  auto pair = EnetBridge::open_sockets();
  PATINA_TRY(pair);
  auto host = EnetHost::for_server(pair->enets.number(), slots, options.max_per_address);
  PATINA_TRY(host);
  return std::make_unique<EnetServer>(std::move(*socket), std::move(*host), std::move(pair->ours),
                                      options);
}

}  // namespace patina
