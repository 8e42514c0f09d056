#include "tests/cluster_kit/real_cluster.hpp"

#include "common/net/enet_transport.hpp"

namespace patina {
namespace {

Result<std::shared_ptr<Transport>> dial_udp(const std::string& address) {
  auto made =
      resolve_server(address).and_then([](Address at) { return EnetTransport::connect(at); });
  PATINA_TRY(made);
  return std::move(*made);
}

}  // namespace

RealWorld::RealWorld(const PostgresProcess& database, std::string world,
                     std::vector<std::string> flags)
    : name(std::move(world)), relay(database.port()), flags_(std::move(flags)) {
  flags_.insert(flags_.end(), {"--world", name, "--cluster", database.url(relay.port()), "--data",
                               folder_.path() / "data"});
  start();
}

void RealWorld::start() {
  Launch launch{flags_};
  launch.arguments.insert(launch.arguments.end(), {"--port", std::to_string(port_)});
  port_ = server.emplace(launch).port();
}

void RealWorld::restore(const std::filesystem::path& backup) {
  std::filesystem::remove_all(folder_.path() / "data");
  std::filesystem::copy(backup, folder_.path() / "data");
}

std::unique_ptr<Connection> connect_traveller(const std::string& address, Hello hello,
                                              const KeyPair& key) {
  return Connection::open(std::bind_front(dial_udp, address),
                          {.hello = std::move(hello),
                           .key = key,
                           .reconnect = Reconnect::always,
                           .follow = [](const Redirect& to) { return dial_udp(to.address); }})
      .value();
}

}  // namespace patina
