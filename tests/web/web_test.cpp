// A real server's web port, and its answers to queries.

#include <csignal>
#include <list>
#include <thread>

#include <gmock/gmock.h>

#include "client/core/client.hpp"
#include "common/net/enet_transport.hpp"
#include "common/net/native_socket.hpp"
#include "common/net/stream_link.hpp"
#include "common/secure/secure_client.hpp"
#include "common/steady_now.hpp"
#include "proto/wire/query.hpp"
#include "tests/process_kit/eventually.hpp"
#include "tests/process_kit/server_process.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/web/raw_socket.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A browser's end.
class Wire final : public Transport {
 public:
  Wire(std::uint16_t port, std::string_view headers) : socket(port) { socket.upgrade(headers); }

  void poll(const Listener& listener) override {
    if (!std::exchange(has_opened_, true)) listener({TransportEvent::Kind::connected});
    while (const auto frame = reads ? socket.read_frame() : std::nullopt) {
      const auto message = link_.read(*frame, steady_now()).value();
      if (!message) continue;
      listener({TransportEvent::Kind::message, {}, message->channel, message->bytes});
    }
    if (const auto frame = link_.acknowledgement()) socket.send_frame(*frame);
  }
  void send(PeerId /*peer*/, Channel channel, std::string_view bytes) override {
    if (const auto frame = link_.frame(channel, bytes, steady_now())) socket.send_frame(*frame);
  }
  void flush() override {}
  void close(PeerId /*peer*/) override {}
  [[nodiscard]] std::size_t max_payload(PeerId /*peer*/) const override {
    return StreamLink::max_payload_bytes;
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId /*peer*/) const override { return 0; }
  [[nodiscard]] std::string address(PeerId /*peer*/) const override { return ""; }

  RawSocket socket;
  bool reads = true;

 private:
  bool has_opened_ = false;
  StreamLink link_;
};

struct Visitor {
  Visitor(std::unique_ptr<Transport> own, const Hello& hello)
      : wire(std::move(own)),
        secure(*wire,
               {.version = protocol_version, .key = KeyPair::random(), .password = hello.password}),
        client(secure, hello) {}

  [[nodiscard]] Wire& browser() const { return dynamic_cast<Wire&>(*wire); }
  [[nodiscard]] bool plays() const { return client.state() == Client::State::playing; }

  std::unique_ptr<Transport> wire;
  SecureClient secure;
  Client client;
};

class Web : public testing::Test {
 protected:
  void start(std::vector<std::string> flags = {}) {
    folder.write("secret.txt", "hidden");
    folder.write("site/index.html", "<p>page");
    folder.write("site/game.wasm", "plain");
    folder.write("site/game.wasm.gz", "packed");
    folder.write("site/.hidden", "hidden");
    folder.write("site/inner/deep.txt", "hidden");
    std::filesystem::create_symlink("../secret.txt", folder.path() / "site/link.txt");
    flags.insert(flags.end(), {"--pack", "test", "--map", "empty", "--web-port", "0", "--web-dir",
                               folder.path() / "site"});
    server.emplace(Launch{std::move(flags)});
    const std::string log = server->text(Process::Stream::errors);
    constexpr std::string_view words = "play at http://127.0.0.1:";
    port = static_cast<std::uint16_t>(std::stoi(log.substr(log.find(words) + words.size())));
  }

  [[nodiscard]] std::string request(std::string_view line, std::string_view headers = "") const {
    RawSocket socket(port);
    socket.send(fmt::format("{} HTTP/1.1\r\nHost: game.test\r\n{}\r\n", line, headers));
    return socket.read_all();
  }

  bool until(const std::function<bool()>& condition) {
    return eventually([&] {
      for (Visitor& visitor : visitors) visitor.client.update(steady_now());
      return condition();
    });
  }

  Visitor& join(std::unique_ptr<Transport> wire, const Hello& hello) {
    Visitor& visitor = visitors.emplace_back(std::move(wire), hello);
    until([&] { return visitor.plays() || visitor.client.state() == Client::State::ended; });
    return visitor;
  }
  Visitor& browse(const Hello& hello, std::string_view headers = "") {
    return join(std::make_unique<Wire>(port, headers), hello);
  }
  Visitor& join_by_udp(const std::string& name) {
    return join(EnetTransport::connect(server->address()).value(), {.name = name});
  }
  bool lists(const std::string& name) {
    return server->value("players").find('"' + name + '"') != std::string::npos;
  }

  TempFolder folder;
  std::optional<ServerProcess> server;
  std::uint16_t port = 0;
  std::list<Visitor> visitors;
};

TEST_F(Web, ThePageIsServedCompressedAndOnlyOnce) {
  start();
  EXPECT_THAT(request("GET /?name=ada"), EndsWith("\r\n\r\n<p>page"));
  EXPECT_THAT(request("GET /game.wasm"),
              testing::AllOf(HasSubstr("application/wasm"), EndsWith("plain")));
  const std::string packed = request("GET /game.wasm", "Accept-Encoding: br, gzip\r\n");
  EXPECT_THAT(packed, testing::AllOf(HasSubstr("Patina-Size: 5\r"), EndsWith("packed")));
  const std::string tag = packed.substr(packed.find("ETag: ") + 6);
  EXPECT_THAT(request("GET /game.wasm", "If-None-Match: " + tag.substr(0, tag.find('\n') + 1)),
              StartsWith("HTTP/1.1 304"));
  EXPECT_THAT(request("HEAD /game.wasm"),
              testing::AllOf(HasSubstr("Content-Length: 5\r"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(request("DELETE /"), StartsWith("HTTP/1.1 405"));
}

TEST_F(Web, NoOtherFileIsServed) {
  start();
  for (const std::string& target : std::vector<std::string>{
           "/../secret.txt", "/%2e%2e/secret.txt", "/..\\secret.txt", "/link.txt", "/.hidden",
           "/inner/deep.txt", folder.path() / "secret.txt", "/metrics"}) {
    EXPECT_THAT(request("GET " + target), StartsWith("HTTP/1.1 404")) << target;
  }
}

TEST_F(Web, ARequestOfManyShortLinesIsCutOffAtItsLimit) {
  start();
  RawSocket socket(port);
  socket.send("GET / HTTP/1.1\r\nA");
  for (int line = 0; line < 200; ++line) {
    socket.send(": " + std::string(100, 'x') + "\r\nA");
    std::this_thread::sleep_for(1ms);
  }
  socket.send(": x\r\n\r\n");
  EXPECT_EQ(socket.read_all(), "");
}

TEST_F(Web, OneHostCannotHoldManyUnfinishedHandshakes) {
  start();
  std::list<RawSocket> silent;
  for (int count = 0; count < 10; ++count)
    silent.emplace_back(port).upgrade("X-Forwarded-For: 192.0.2.9\r\n");
  EXPECT_TRUE(browse({.name = "ada"}).plays());
  EXPECT_TRUE(
      eventually([&] { return std::ranges::count_if(silent, &RawSocket::has_closed) == 4; }));
}

TEST_F(Web, WithoutAPageTheServerSaysHowToMakeOne) {
  const Outcome outcome = run({{program_path("patina-server"), "--no-save", "--bind", "127.0.0.1",
                                "--port", "0", "--web-port", "0", "--web-dir", folder.path()}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("scripts/build --web"));
}

TEST_F(Web, ABrowserPlaysWithOthersAndHearsWhyTheServerStops) {
  start();
  const Visitor& ada = join_by_udp("ada");
  const Visitor& bob = browse({.name = "bob"}, "Origin: https://game.test\r\n");
  ASSERT_TRUE(bob.plays()) << bob.client.farewell();
  server->value("teleport ada 5 5");
  server->value("teleport bob 6 5");
  EXPECT_TRUE(until([&] {
    return ada.client.mirror().find(bob.client.avatar()) != nullptr &&
           bob.client.mirror().find(ada.client.avatar()) != nullptr;
  }));
  server->signal(SIGTERM);
  EXPECT_TRUE(until([&] { return !bob.plays(); }));
  EXPECT_THAT(bob.client.farewell(), HasSubstr("shutting down"));
}

TEST_F(Web, ThePasswordAndTheLimitForAnAddressHold) {
  start({"--password", "sesame", "--max-per-address", "1"});
  EXPECT_THAT(browse({"eve", "wrong"}, "X-Forwarded-For: 192.0.2.9\r\n").client.farewell(),
              HasSubstr("password"));
  EXPECT_TRUE(browse({"ada", "sesame"}, "X-Forwarded-For: 10.0.0.1, 192.0.2.7\r\n").plays());
  EXPECT_THAT(server->value("players"), HasSubstr("192.0.2.7:"));
  EXPECT_THAT(RawSocket(port).upgrade("X-Forwarded-For: 192.0.2.7\r\n"), HasSubstr("503"));
  EXPECT_TRUE(browse({"bob", "sesame"}, "X-Forwarded-For: 2001:db8::1\r\n").plays());
  EXPECT_THAT(RawSocket(port).upgrade("X-Forwarded-For: 2001:db8::2\r\n"), HasSubstr("503"));
}

TEST_F(Web, OnlyTheProxyIsBelievedAndOnlyOurPageConnects) {
  start({"--web-proxy", "192.0.2.0/24"});
  ASSERT_TRUE(browse({.name = "ada"}, "X-Forwarded-For: 192.0.2.7\r\n").plays());
  EXPECT_THAT(server->value("players"), Not(HasSubstr("192.0.2.7")));
  EXPECT_THAT(RawSocket(port).upgrade("Origin: https://other-game.test\r\n"), HasSubstr("403"));
}

TEST_F(Web, OneThatFloodsOrSendsBrokenOrHugeFramesIsDroppedAndNobodyElse) {
  start();
  const Visitor& ada = join_by_udp("ada");
  const Visitor& bob = browse({.name = "bob"});
  const std::vector<std::function<void(const RawSocket&)>> faults{
      [](const RawSocket& socket) { socket.send_frame("x"); },
      [](const RawSocket& socket) { socket.send_frame(std::string("\2\0\x70", 3)); },
      [](const RawSocket& socket) { socket.send_frame("text", RawSocket::text); },
      [](const RawSocket& socket) { socket.send_frame(std::string(60'000, '\0')); },
      [](const RawSocket& socket) { socket.send("\x82\xFF\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFFmask"); },
      [](const RawSocket& socket) { socket.send("\xFF\x01 not a frame"); },
      [](const RawSocket& socket) {
        for (int count = 0; count < 5000; ++count) socket.send_frame("", RawSocket::ping);
      }};
  for (std::size_t number = 0; number < faults.size(); ++number) {
    const std::string name = fmt::format("eve{}", number);
    Wire& eve = browse({.name = name}).browser();
    ASSERT_TRUE(lists(name));
    faults[number](eve.socket);
    // After a broken frame, the library ends a connection only once something more has arrived.
    Time pinged_at = steady_now();
    const auto is_gone = [&] {
      if (steady_now() - pinged_at > std::chrono::milliseconds{200}) {
        eve.socket.send_frame("", RawSocket::ping);
        pinged_at = steady_now();
      }
      return !lists(name);
    };
    EXPECT_TRUE(until(is_gone)) << number;
    EXPECT_TRUE(ada.plays() && bob.plays()) << number;
  }
  // Each was dropped for its fault, and not for the silence after it.
  EXPECT_THAT(server->text(Process::Stream::errors), Not(HasSubstr("timed out")));
}

TEST_F(Web, NoStaleStateWaitsForOneThatPausesAndOneThatStopsReadingIsDropped) {
  start();
  const Visitor& ada = join_by_udp("ada");
  Wire& bob = browse({.name = "bob"}).browser();
  bob.reads = false;
  const Time end = steady_now() + 4s;
  until([&] { return steady_now() > end; });
  int waiting = 0;
  while (bob.socket.read_frame()) ++waiting;
  EXPECT_LT(waiting, 60) << "of 120 ticks";
  EXPECT_TRUE(until([&] { return !lists("bob"); }));
  EXPECT_TRUE(ada.plays());
}

TEST_F(Web, AQueryIsAnsweredWithNoMoreThanItsOwnSize) {
  start({"--max-players", "9"});
  ASSERT_TRUE(join_by_udp("ada").plays());
  const Descriptor asker(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(server->port()), {htonl(INADDR_LOOPBACK)}, {}};
  for (const std::string& query : {encode_query(1).substr(0, query_bytes - 1), encode_query(2)}) {
    sendto(asker.number(), query.data(), query.size(), 0,
           reinterpret_cast<const sockaddr*>(&address), sizeof address);
  }
  wait_until_readable(asker.number(), patience);
  std::string answer(2 * query_bytes, '\0');
  answer.resize(static_cast<std::size_t>(recv(asker.number(), answer.data(), answer.size(), 0)));
  const ServerInfo info = decode_server_info(answer).value();
  EXPECT_EQ(info, (ServerInfo{2, info.instance, protocol_version, info.title, "test:empty", 1, 9}));

  const std::string name(1000, 'x');
  EXPECT_LE(encode(ServerInfo{~0ULL, ~0ULL, ~0U, name, name, ~0U, ~0U, true}).size(), query_bytes);
}

}  // namespace
}  // namespace patina
