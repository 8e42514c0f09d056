#include "server/web/web_transport.hpp"

#include <thread>
#include <utility>

#include "common/ids.hpp"
#include "common/peer_address.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

using Event = WebServer::Event;
using Kind = TransportEvent::Kind;

constexpr std::uint64_t browser_bit = std::uint64_t{1} << 63U;

bool is_browser(PeerId peer) { return (raw(peer) & browser_bit) != 0; }
std::uint64_t connection_of(PeerId peer) { return raw(peer) & ~browser_bit; }

}  // namespace

WebTransport::WebTransport(Transport& others, std::unique_ptr<WebServer> server)
    : others_(others), server_(std::move(server)) {}

void WebTransport::poll(const Listener& listener) {
  others_.poll(listener);
  for (Event& event : server_->take()) handle(event, listener);
  const Time now = steady_now();
  std::vector<PeerId> stalled;
  for (const auto& [peer, browser] : browsers_) {
    if (browser.link.has_stalled(now)) stalled.push_back(peer);
  }
  for (const PeerId peer : stalled) drop(peer, listener);
}

void WebTransport::handle(Event& event, const Listener& listener) {
  const PeerId peer{event.connection | browser_bit};
  if (event.kind == Event::Kind::opened) {
    if (!newcomers_.take(host_of(event.bytes)))
      return outgoing_.push_back({Event::Kind::closed, event.connection});
    browsers_.emplace(peer, Browser{std::move(event.bytes)});
    return listener({Kind::connected, peer});
  }
  if (event.kind == Event::Kind::closed) {
    closing_.erase(peer);
    if (!browsers_.contains(peer)) return;
    forget(peer);
    return listener({Kind::disconnected, peer});
  }
  const auto found = browsers_.find(peer);
  if (found == browsers_.end()) return;
  const auto message = found->second.link.read(event.bytes, event.at);
  if (!message) return drop(peer, listener);
  if (*message) listener({Kind::message, peer, (*message)->channel, (*message)->bytes});
}

void WebTransport::admit(Browser& browser) {
  if (std::exchange(browser.is_newcomer, false)) newcomers_.give_back(host_of(browser.address));
}

void WebTransport::forget(PeerId peer) {
  admit(browsers_.at(peer));
  browsers_.erase(peer);
}

void WebTransport::drop(PeerId peer, const Listener& listener) {
  if (!browsers_.contains(peer)) return;
  close(peer);
  listener({Kind::disconnected, peer});
}

void WebTransport::transmit(PeerId peer, std::optional<std::string> frame) {
  if (frame) outgoing_.push_back({Event::Kind::frame, connection_of(peer), std::move(*frame)});
}

void WebTransport::send(PeerId peer, Channel channel, std::string_view bytes) {
  if (!is_browser(peer)) return others_.send(peer, channel, bytes);
  if (const auto found = browsers_.find(peer); found != browsers_.end())
    transmit(peer, found->second.link.frame(channel, bytes, steady_now()));
}

void WebTransport::send_sealed(PeerId peer, Channel channel, std::string_view bytes) {
  if (is_browser(peer)) {
    if (const auto found = browsers_.find(peer); found != browsers_.end()) admit(found->second);
  }
  send(peer, channel, bytes);
}

void WebTransport::flush() {
  for (auto& [peer, browser] : browsers_) transmit(peer, browser.link.acknowledgement());
  if (!outgoing_.empty()) server_->post(std::exchange(outgoing_, {}));
  others_.flush();
}

void WebTransport::close(PeerId peer) {
  if (!is_browser(peer)) return others_.close(peer);
  if (!browsers_.contains(peer)) return;
  forget(peer);
  closing_.insert(peer);
  outgoing_.push_back({Event::Kind::closed, connection_of(peer)});
}

std::size_t WebTransport::max_payload(PeerId peer) const {
  return is_browser(peer) ? StreamLink::max_payload_bytes : others_.max_payload(peer);
}

std::size_t WebTransport::queued_bytes(PeerId peer) const {
  if (!is_browser(peer)) return others_.queued_bytes(peer);
  const auto found = browsers_.find(peer);
  return found != browsers_.end() ? found->second.link.queued_bytes() : 0;
}

std::string WebTransport::address(PeerId peer) const {
  if (!is_browser(peer)) return others_.address(peer);
  const auto found = browsers_.find(peer);
  return found != browsers_.end() ? found->second.address : "gone";
}

void WebTransport::linger(Time limit) {
  flush();
  for (const Time end = steady_now() + limit; !closing_.empty() && steady_now() < end;) {
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    for (Event& event : server_->take()) handle(event, [](const TransportEvent&) {});
  }
}

}  // namespace patina
