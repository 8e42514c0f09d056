// A client's transport: plain ENet, on ENet's own socket.
#include <utility>

#include "common/net/enet_endpoint.hpp"

namespace patina {
namespace {

class EnetClient final : public EnetEndpoint {
 public:
  EnetClient(std::unique_ptr<EnetHost> enet, int socket, Address server)
      : EnetEndpoint(std::move(enet), socket, ListenOptions().handshake_timeout), server_(server) {
    assign_id(0);
  }

  ~EnetClient() override { disconnect_all(); }

  void poll(const Listener& listener) override {
    sweep(align_clocks());
    const std::uint64_t limit = traffic().received_datagrams + max_datagrams_per_poll();
    for (int count = 0; count < max_passes_per_poll; ++count) {
      const EnetHost::Pass pass =
          host().service([&](const EnetHost::Event& event) { report(event, listener); });
      if (pass == EnetHost::Pass::failed) ++socket_errors_;
      report_noticed(listener);
      if (pass == EnetHost::Pass::drained || traffic().received_datagrams >= limit) break;
    }
  }

  void flush() override { socket_errors_ += flush_host(); }

  [[nodiscard]] std::string address(PeerId id) const override {
    return find(id) ? to_string(server_) : "gone";
  }
  [[nodiscard]] Traffic traffic() const override { return host().traffic(); }
  [[nodiscard]] std::uint64_t socket_errors() const override { return socket_errors_; }

 private:
  Address server_;
  std::uint64_t socket_errors_ = 0;
};

}  // namespace

Result<std::unique_ptr<EnetTransport>> EnetTransport::connect(Address server) {
  auto host = EnetHost::for_client(server);
  PATINA_TRY(host);
  const int socket = (*host)->socket();
  return std::make_unique<EnetClient>(std::move(*host), socket, server);
}

Result<std::unique_ptr<EnetTransport>> EnetTransport::connect(std::string_view server) {
  return resolve_server(server).and_then([](Address address) { return connect(address); });
}

}  // namespace patina
