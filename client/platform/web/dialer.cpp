#include "client/platform/dialer.hpp"

#include <utility>

#include "client/platform/web/imports.hpp"
#include "common/net/stream_link.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

using Kind = TransportEvent::Kind;

constexpr PeerId the_server{1};
// Before the client's own, whose advice is for UDP.
constexpr Time connect_timeout = std::chrono::milliseconds{4500};

class WebSocketClient final : public Transport {
 public:
  WebSocketClient(std::string server, const std::string& page)
      : server_(std::move(server)), socket_(page_socket_open(page.c_str())) {}
  ~WebSocketClient() override { end(); }

  void poll(const Listener& listener) override {
    const auto lose = [&](std::string_view reason) {
      end();
      listener({Kind::disconnected, the_server, {}, reason});
    };
    if (has_ended_) return;
    if (!has_opened_) {
      const int state = page_socket_is_open(socket_);
      if (state == page_has_failed || (state == 0 && steady_now() > give_up_at_))
        return lose("the server cannot be reached");
      if (state == 0) return;
      has_opened_ = true;
      listener({Kind::connected, the_server});
    }
    while (!has_ended_) {
      const int size = page_socket_receive(socket_, frame_.data(), frame_.size());
      if (size == page_has_none) break;
      if (size == page_has_failed) return lose("");
      const auto message =
          link_.read({frame_.data(), static_cast<std::size_t>(size)}, steady_now());
      if (!message) return lose("connection lost: " + message.error());
      if (*message) listener({Kind::message, the_server, (*message)->channel, (*message)->bytes});
    }
    transmit(link_.acknowledgement());
  }

  void send(PeerId /*peer*/, Channel channel, std::string_view bytes) override {
    transmit(link_.frame(channel, bytes, steady_now()));
  }
  void flush() override {}
  void close(PeerId /*peer*/) override { end(); }

  [[nodiscard]] std::size_t max_payload(PeerId /*peer*/) const override {
    return StreamLink::max_payload_bytes;
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId /*peer*/) const override {
    return link_.queued_bytes();
  }
  [[nodiscard]] std::string address(PeerId /*peer*/) const override { return server_; }

 private:
  void transmit(const std::optional<std::string>& frame) const {
    if (frame && !has_ended_) page_socket_send(socket_, frame->data(), frame->size());
  }

  void end() {
    if (!std::exchange(has_ended_, true)) page_socket_close(socket_);
  }

  std::string server_;
  int socket_;
  Time give_up_at_ = steady_now() + connect_timeout;
  bool has_opened_ = false;
  bool has_ended_ = false;
  StreamLink link_;
  std::string frame_ = std::string(StreamLink::header_bytes + max_message_bytes, '\0');
};

class PageDialer final : public Dialer {
 public:
  PageDialer(std::string server, std::string page)
      : server_(std::move(server)), page_(std::move(page)) {}

  [[nodiscard]] std::string identity() const override { return server_; }
  Result<std::shared_ptr<Transport>> dial() override {
    return std::make_shared<WebSocketClient>(server_, page_);
  }

 private:
  std::string server_;
  std::string page_;
};

}  // namespace

Result<std::unique_ptr<Dialer>> Dialer::open(const std::string& server) {
  return std::make_unique<PageDialer>(server, "");
}

Result<std::unique_ptr<Dialer>> Dialer::open(const Redirect& world) {
  if (world.web_address.empty())
    return fail("your character is in {}, which takes no browsers", world.world);
  return std::make_unique<PageDialer>(world.address, world.web_address);
}

}  // namespace patina
