// A server's transport with browsers among its peers. All others are passed on to the one for UDP.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "common/net/stream_link.hpp"
#include "server/web/connection_limits.hpp"
#include "server/web/web_server.hpp"

namespace patina {

class WebTransport final : public Transport {
 public:
  // Browsers that have not finished the handshake. With what UDP allows it, one host stays below
  // the limit for all newcomers.
  static constexpr std::size_t max_newcomers = 256;
  static constexpr std::size_t max_newcomers_per_host = 6;

  // `others` outlives this.
  WebTransport(Transport& others, std::unique_ptr<WebServer> server);

  void poll(const Listener& listener) override;
  void send(PeerId peer, Channel channel, std::string_view bytes) override;
  void send_sealed(PeerId peer, Channel channel, std::string_view bytes) override;
  void flush() override;
  void close(PeerId peer) override;
  void vouch_for_source(PeerId peer) override { others_.vouch_for_source(peer); }

  [[nodiscard]] std::size_t max_payload(PeerId peer) const override;
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override;
  [[nodiscard]] std::string address(PeerId peer) const override;

  // Before exiting: waits until closed browsers have had their last messages, or for `limit`.
  void linger(Time limit);
  [[nodiscard]] Address local_address() const { return server_->address(); }
  void trust_pages(const std::vector<std::string>& urls) {
    if (urls != trusted_pages_) server_->trust_pages(trusted_pages_ = urls);
  }

 private:
  struct Browser {
    std::string address;
    StreamLink link{};
    bool is_newcomer = true;  // Until it is sent something sealed.
  };

  void handle(WebServer::Event& event, const Listener& listener);
  void admit(Browser& browser);
  void forget(PeerId peer);
  void drop(PeerId peer, const Listener& listener);
  void transmit(PeerId peer, std::optional<std::string> frame);

  Transport& others_;
  std::unique_ptr<WebServer> server_;
  std::vector<std::string> trusted_pages_;
  std::map<PeerId, Browser> browsers_;
  ConnectionLimits newcomers_{max_newcomers, max_newcomers_per_host};
  std::set<PeerId> closing_;
  std::vector<WebServer::Event> outgoing_;
};

}  // namespace patina
