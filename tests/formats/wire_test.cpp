// A recorded visit, which every later build must understand while the protocol's version stands.
// Nothing here depends on today's content: the recording carries its own catalog.

#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include "common/os/whole_file.hpp"
#include "server/session/server.hpp"
#include "tests/support/actor.hpp"
#include "tests/support/hex.hpp"
#include "tests/support/tap.hpp"

namespace patina {
namespace {

using testing::HasSubstr;

// As the client's end saw it.
using Capture = std::vector<Tap::Message>;

constexpr const char* preface =
    R"(# A visit to a Patina server. Each line is one ENet packet: its sender, its channel and its bytes.
# Each secret key is one byte, 32 times: the client's static key is 01 and its ephemeral key 02, and
# the server's are 03 and 04. Ada proves the password "sesame", is given a rusty magnum, fires it
# facing 90 degrees, takes two steps along x and is kicked.
)";

KeyPair repeated(unsigned char byte) {
  KeyBytes secret;
  secret.fill(byte);
  return KeyPair::from_secret(secret);
}

SecureClient::Options client_keys() { return {protocol_version, repeated(1), repeated(2)}; }

class Host {
 public:
  Host() { spdlog::set_level(spdlog::level::critical); }

  void step(Ticks ticks = 1) {
    for (; ticks > 0; --ticks) server_.tick(now += simulation_->rate().time(1));
  }
  std::string ask(std::string_view command) { return simulation_->command(command).value().json; }

  LossyNetwork network{1};
  Time now{};

 private:
  std::unique_ptr<Simulation> simulation_ =
      Simulation::create({.packs = {"test"}, .map = "empty"}).value();
  Server server_{*simulation_,
                 network.server(),
                 {},
                 {repeated(3), [] { return repeated(4); }, Admission::open({"sesame"}).value()}};
};

Capture record() {
  Host host;
  const auto [wire, connection] = host.network.connect({});
  Tap tap(wire);
  Actor ada({tap, connection}, client_keys(), {"Ada", "sesame"}, nullptr);
  const auto step = [&] {
    ada.update(host.now);
    host.step();
  };
  while (ada.client.state() != Client::State::playing && !ada.ended()) step();
  for (const char* command :
       {"teleport Ada 10 10", "give Ada magnum as gun", "condition gun rusty on"}) {
    EXPECT_THAT(host.ask(command), HasSubstr(R"("ok":true)"));
  }
  ada.aim(90);
  ada.use();
  step();
  ada.walk({1, 0});
  step();
  step();
  ada.stop();
  step();
  host.ask("kick Ada goodbye");
  step();
  return tap.messages;
}

std::string to_text(const Capture& capture) {
  std::string text = preface;
  for (const auto& [sent, channel, bytes] : capture) {
    text += fmt::format("{} {} {}\n", sent ? "client" : "server", raw(channel), as_hex(bytes));
  }
  return text;
}

Capture from_text(const std::string& text) {
  Capture capture;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    std::string sender;
    int channel = 0;
    std::string digits;
    std::istringstream(line) >> sender >> channel >> digits;
    capture.push_back({sender == "client", static_cast<Channel>(channel), from_hex(digits)});
  }
  return capture;
}

Capture recorded(int version = protocol_version) {
  const std::string file = fmt::format(PATINA_FORMATS_DIR "/wire_v{}.txt", version);
  const auto text = read_whole_text(file, 1'000'000);
  if (!text) throw std::runtime_error(text.error());
  return from_text(*text);
}

void expect_the_server_to_accept(const Capture& capture) {
  Host host;
  Tap wire(host.network.connect({}).first);
  for (const auto& [sent, channel, bytes] : capture) {
    if (!sent) continue;
    wire.send({}, channel, bytes);
    // Long enough for any content to have had the delta that the next message confirms.
    host.step(channel == Channel::control ? 60 : 15);
    wire.poll([](const TransportEvent&) {});
  }
  EXPECT_EQ(wire.messages.at(1).bytes, capture.at(1).bytes) << "the handshake's second message";
  EXPECT_THAT(host.ask("players"), HasSubstr(repeated(1).public_key.hex()));
  EXPECT_THAT(host.ask("expect Ada facing 90"), HasSubstr(R"("ok":true)"));
}

void expect_the_client_to_decode(const Capture& capture) {
  LossyNetwork network(1);
  const auto [wire, connection] = network.connect({});
  Tap tap(wire);
  Actor ada({tap, connection}, client_keys(), {"Ada", "sesame"}, nullptr);
  for (const auto& [sent, channel, bytes] : capture) {
    if (!sent) network.server().send(PeerId{1}, channel, bytes);
    ada.update({});
  }
  EXPECT_EQ(ada.client.farewell(), "kicked: goodbye");
  for (const std::size_t index : {0U, 2U}) {
    EXPECT_EQ(tap.messages.at(index).bytes, capture.at(index).bytes)
        << "handshake message " << index + 1;
  }
  const Mirrored& self = ada.view_of(ada);
  EXPECT_EQ(self.state.get<std::string>(ada.client.catalog().key("name")), "Ada");
  const Ground ground = std::get<Ground>(self.location);
  EXPECT_GT(ground.at.x, 10);
  EXPECT_EQ(ground.at.y, 10);
  EXPECT_EQ(ground.facing, Angle::from_degrees(90));
  EXPECT_EQ(ada.client.map().tile(5, 95, 0), Tile::open);

  const EntityId gun = ada.items_of(ada).at(0);
  EXPECT_EQ(ada.look_of(gun).name, "base:magnum");
  EXPECT_EQ(ada.number(gun, "loaded"), 5);
  EXPECT_EQ(ada.tint_of(gun), (Color{115, 56, 20}));
  EXPECT_FALSE(ada.cues.empty());
}

TEST(WireFormat, TheServerAcceptsTheRecordedClient) { expect_the_server_to_accept(recorded()); }

TEST(WireFormat, TheClientDecodesTheRecordedServer) { expect_the_client_to_decode(recorded()); }

TEST(WireFormat, AClientOfVersion2IsToldToUpdate) {
  Host host;
  Tap wire(host.network.connect({}).first);
  wire.send({}, Channel::control, recorded(2).at(0).bytes);
  host.step();
  wire.poll([](const TransportEvent&) {});
  EXPECT_EQ(
      wire.messages.at(1).bytes,
      fmt::format(
          "Rthe server speaks protocol version {} and this client version 2: update the client",
          protocol_version));
}

// It leaves the recording in the build folder. README.md says when to copy it here.
TEST(WireFormat, AFreshRecordingWouldServeAsWell) {
  const std::string text = to_text(record());
  std::ofstream(fmt::format(PATINA_OUTPUT_DIR "/wire_v{}.txt", protocol_version)) << text;
  expect_the_server_to_accept(from_text(text));
  expect_the_client_to_decode(from_text(text));
}

}  // namespace
}  // namespace patina
