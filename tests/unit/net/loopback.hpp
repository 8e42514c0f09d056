// A server and clients on loopback UDP, polled by hand.
#pragma once

#include <map>
#include <vector>

#include <enet/enet.h>
#include <gmock/gmock.h>

#include "common/net/enet_host.hpp"
#include "common/net/enet_transport.hpp"

namespace patina::loopback {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = TransportEvent::Kind;
using Host = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

// A transport, and all that it has reported.
struct Side {
  std::unique_ptr<EnetTransport> transport;
  std::vector<PeerId> peers{};
  std::vector<std::string> messages{};
  std::vector<std::string> unproven{};
  std::map<Kind, std::size_t> seen{};

  void poll() {
    transport->poll([this](const TransportEvent& event) {
      ++seen[event.kind];
      if (event.kind == Kind::connected) peers.push_back(event.peer);
      if (event.kind != Kind::message) return;
      (event.from_new_address ? unproven : messages).emplace_back(event.bytes);
    });
  }
  void send(Channel channel, std::string_view bytes) const {
    transport->send(peers.back(), channel, bytes);
    transport->flush();
  }
};

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error();
}

class Net : public testing::Test {
 protected:
  void listen(ListenOptions options = {}) {
    options.bind = "127.0.0.1";
    options.port = 0;
    server.transport = EnetTransport::listen(options).value();
  }
  [[nodiscard]] ENetAddress server_address() const {
    const Address local = server.transport->local_address();
    return {local.host, local.port};
  }
  [[nodiscard]] Side dial() const {
    return {EnetTransport::connect(server.transport->local_address()).value()};
  }
  Side join() {
    Side client = dial();
    const std::size_t before = server.peers.size();
    EXPECT_TRUE(until({&client}, [&] { return server.peers.size() > before; }));
    return client;
  }
  // Polls the server and these clients until the condition holds.
  bool until(const std::vector<Side*>& clients, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      for (Side* client : clients) client->poll();
      server.transport->wait(1ms);
      server.poll();
    }
    return true;
  }
  void send_raw(std::string bytes) const {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    const ENetAddress address = server_address();
    const ENetBuffer buffer{bytes.data(), bytes.size()};
    EXPECT_EQ(enet_socket_send(socket, &address, &buffer, 1), bytes.size());
    enet_socket_destroy(socket);
  }

  Side server;
};

}  // namespace patina::loopback
