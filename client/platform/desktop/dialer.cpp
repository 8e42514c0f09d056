#include "client/platform/dialer.hpp"

#include <utility>

#include "common/net/enet_transport.hpp"

namespace patina {
namespace {

class UdpDialer final : public Dialer {
 public:
  UdpDialer(std::string host, Address address) : host_(std::move(host)), address_(address) {}

  [[nodiscard]] std::string identity() const override {
    return fmt::format("{}:{}", host_, address_.port);
  }

  Result<std::shared_ptr<Transport>> dial() override {
    auto made = EnetTransport::connect(address_);
    PATINA_TRY(made);
    return latest_ = std::move(*made);
  }

  void wait(Time limit) override { latest_->wait(limit); }
  void linger(Time limit) override { latest_->linger(limit); }

 private:
  std::string host_;
  Address address_;
  std::shared_ptr<EnetTransport> latest_;
};

}  // namespace

Result<std::unique_ptr<Dialer>> Dialer::open(const std::string& server) {
  const auto address = resolve_server(server);
  PATINA_TRY(address);
  return std::make_unique<UdpDialer>(server.substr(0, server.find(':')), *address);
}

Result<std::unique_ptr<Dialer>> Dialer::open(const Redirect& world) { return open(world.address); }

}  // namespace patina
