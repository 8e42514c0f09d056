#include "client/platform/server_finder.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <random>
#include <thread>

#include <enet/enet.h>

#include "common/net/address.hpp"
#include "common/net/native_socket.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

// One answer may be lost.
constexpr Time listed_for = ServerFinder::query_period * 5 / 2;
constexpr int max_answers_per_call = 256;

struct Answer {
  Address from{};
  FoundServer server{};
  Time at{};
};

// On a thread that nothing waits for, as a look-up cannot be cancelled.
std::future<Result<Address>> look_up(const std::string& server) {
  std::packaged_task<Result<Address>()> task([server] { return resolve_server(server); });
  auto address = task.get_future();
  std::thread(std::move(task)).detach();
  return address;
}

class UdpFinder final : public ServerFinder {
 public:
  UdpFinder(ENetSocket socket, const std::vector<std::string>& recent, bool searches_nearby)
      : socket_(socket), searches_nearby_(searches_nearby) {
    keep_from_child_processes(static_cast<int>(socket));
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    for (const std::string& server : recent) recent_.push_back({server, look_up(server)});
  }
  ~UdpFinder() override { enet_socket_destroy(socket_); }

  void serve(Time limit) override {
    const Time now = steady_now();
    if (now >= asked_at_ + query_period) ask_all(now);
    for (Recent& server : recent_) {
      if (!server.lookup.valid() || server.lookup.wait_for(Time{}) != std::future_status::ready)
        continue;
      if (const Result<Address> address = server.lookup.get())
        ask(server.address.emplace(*address));
    }
    wait_until_readable(static_cast<int>(socket_), limit);
    for (int count = 0; count < max_answers_per_call && read();) ++count;
  }

  [[nodiscard]] std::vector<FoundServer> found() const override {
    std::vector<FoundServer> servers;
    for (const Recent& server : recent_) {
      const auto answer = std::ranges::find(answers_, server.address, &Answer::from);
      if (answer != answers_.end()) servers.emplace_back(answer->server).address = server.name;
    }
    for (const Answer& answer : answers_) {
      if (std::ranges::none_of(servers, [&](const FoundServer& listed) {
            return listed.info.instance == answer.server.info.instance;
          })) {
        servers.push_back(answer.server);
      }
    }
    return servers;
  }

 private:
  struct Recent {
    std::string name;
    std::future<Result<Address>> lookup;
    std::optional<Address> address{};
  };

  // A token is the time of asking, offset by a secret so that only one who was asked can answer.
  void ask(Address server) {
    std::string query = encode_query(secret_ + static_cast<std::uint64_t>(steady_now().count()));
    const ENetAddress to{server.host, server.port};
    ENetBuffer buffer{};
    buffer.data = query.data();
    buffer.dataLength = query.size();
    enet_socket_send(socket_, &to, &buffer, 1);
  }

  void ask_all(Time now) {
    asked_at_ = now;
    std::erase_if(answers_, [now](const Answer& answer) { return now - answer.at > listed_for; });
    for (const Recent& server : recent_) {
      if (server.address) ask(*server.address);
    }
    if (!searches_nearby_) return;
    std::vector<std::uint32_t> hosts = broadcast_hosts();
    hosts.insert(hosts.begin(), htonl(INADDR_LOOPBACK));
    for (const std::uint32_t host : hosts) {
      for (int step = 0; step < searched_ports; ++step)
        ask({host, static_cast<std::uint16_t>(default_port + step)});
    }
  }

  // False if nothing was waiting.
  bool read() {
    std::array<char, query_bytes + 1> bytes{};
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    ENetAddress sender{};
    const int size = enet_socket_receive(socket_, &sender, &buffer, 1);
    if (size <= 0) return size < 0;
    const auto info = decode_server_info({bytes.data(), static_cast<std::size_t>(size)});
    if (!info) return true;
    const Time now = steady_now();
    const std::uint64_t elapsed = secret_ + static_cast<std::uint64_t>(now.count()) - info->token;
    if (elapsed > static_cast<std::uint64_t>(listed_for.count())) return true;
    const Address from{sender.host, sender.port};
    keep({from, {to_string(from), *info, Time{elapsed}}, now});
    return true;
  }

  void keep(const Answer& answer) {
    const auto known = std::ranges::find(answers_, answer.from, &Answer::from);
    const bool is_recent = std::ranges::count(recent_, answer.from, &Recent::address) > 0;
    if (known != answers_.end()) {
      *known = answer;
    } else if (is_recent || answers_.size() < max_nearby) {
      answers_.push_back(answer);
    }
  }

  ENetSocket socket_;
  bool searches_nearby_;
  std::uint64_t secret_ = std::uint64_t{std::random_device()()} << 32U;
  std::vector<Recent> recent_;
  std::vector<Answer> answers_;
  Time asked_at_ = steady_now() - query_period;
};

}  // namespace

std::unique_ptr<ServerFinder> ServerFinder::start(const std::vector<std::string>& recent,
                                                  bool searches_nearby) {
  const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  if (socket == ENET_SOCKET_NULL) return nullptr;
  return std::make_unique<UdpFinder>(socket, recent, searches_nearby);
}

}  // namespace patina
