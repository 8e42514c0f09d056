// A NAT on loopback, between one client and a server. The test moves the datagrams along.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <tuple>

#include "common/net/batch_receiver.hpp"

namespace patina {

// A UDP socket on a free port.
class LoopbackSocket {
 public:
  explicit LoopbackSocket(std::string_view host = "127.0.0.1")
      : socket_(UdpSocket::bind(resolve(host, 0).value(), std::size_t{1} << 20U).value()) {}

  [[nodiscard]] Address address() const {
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    getsockname(socket_.number(), reinterpret_cast<sockaddr*>(&bound), &size);
    return {bound.sin_addr.s_addr, ntohs(bound.sin_port)};
  }
  void send(Address to, std::string_view bytes) const {
    const Datagram datagram{{to}, bytes};
    std::ignore = socket_.send({&datagram, 1});
  }
  void read(const std::function<void(const Datagram&)>& take) {
    for (auto batch = receiver_.read(); !batch.empty(); batch = receiver_.read()) {
      for (const Datagram& datagram : batch) take(datagram);
    }
  }

 private:
  UdpSocket socket_;
  BatchReceiver receiver_{socket_};
};

class UdpRelay {
 public:
  explicit UdpRelay(Address server) : server_(server) { rebind(); }

  // For the client to connect to.
  [[nodiscard]] Address entrance() const { return inside_.address(); }
  // The client's, as the server sees it.
  [[nodiscard]] Address exit() const { return outside_->address(); }
  // From now on the client seems to be at another port of this host, and the old one is closed.
  void rebind(std::string_view host = "127.0.0.1") {
    outside_ = std::make_unique<LoopbackSocket>(host);
  }

  void pump() {
    inside_.read([this](const Datagram& datagram) {
      client_ = datagram.path.remote;
      if (before_forwarding) before_forwarding(datagram.bytes);
      if (passes_up) outside_->send(server_, datagram.bytes);
    });
    outside_->read([this](const Datagram& datagram) {
      sources.insert(to_string(datagram.path.remote));
      if (passes_down) inside_.send(client_, datagram.bytes);
    });
  }

  // Is shown each of the client's datagrams.
  std::function<void(std::string_view)> before_forwarding;
  bool passes_up = true;
  bool passes_down = true;
  std::set<std::string> sources;  // Of the server's datagrams.

 private:
  Address server_;
  Address client_;
  LoopbackSocket inside_;
  std::unique_ptr<LoopbackSocket> outside_;
};

}  // namespace patina
