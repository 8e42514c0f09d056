// The input stream, prediction, and a client talking to a server that the test plays.
#include "client/core/client.hpp"

#include <utility>

#include <gtest/gtest.h>

#include "tests/support/packed.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

constexpr TickRate usual_rate;
constexpr Input eastward{.move = {127, 0}};
constexpr Buttons use{raw(Button::use)};

int produce_all(InputStream& stream, Time now) {
  int count = 0;
  while (stream.produce(now, usual_rate)) ++count;
  return count;
}

TileMap::Chunk open_chunk() {
  TileMap::Chunk chunk;
  chunk.fill(Tile::open);
  return chunk;
}

TEST(InputStream, MakesOneInputATickAtAnyFrameRate) {
  for (const Time frame : {1ms, 7ms, 100ms}) {
    InputStream stream;
    stream.steer(eastward);
    int count = 0;
    for (Time now = 0s; now <= 2100ms; now += frame) count += produce_all(stream, now);
    EXPECT_EQ(count, 64);
  }
}

TEST(InputStream, IsSilentAtRestButReportsARelease) {
  InputStream stream;
  EXPECT_EQ(produce_all(stream, 0s), 0);
  stream.steer({.held = use});
  EXPECT_EQ(produce_all(stream, 1s), 1);
  stream.steer({});
  EXPECT_EQ(stream.produce(2s, usual_rate), Input{});
  EXPECT_EQ(produce_all(stream, 3s), 0);
}

TEST(InputStream, ATapBetweenTicksIsSentOnce) {
  InputStream stream;
  stream.steer({.pressed = use, .select = 1});
  stream.steer(eastward);
  EXPECT_EQ(stream.produce(0s, usual_rate), (Input{.move = {127, 0}, .pressed = use, .select = 1}));
  EXPECT_EQ(stream.produce(usual_rate.time(1), usual_rate), eastward);
}

TEST(InputStream, DoesNotMakeUpForALongStall) {
  InputStream stream;
  stream.steer(eastward);
  produce_all(stream, 0s);
  EXPECT_EQ(produce_all(stream, 60s), 5);
}

TEST(InputStream, RepeatsInputsUntilAcknowledgedAndIsBounded) {
  InputStream stream;
  stream.steer(eastward);
  for (Ticks tick = 0; tick < 300; ++tick) produce_all(stream, usual_rate.time(tick));
  EXPECT_EQ(stream.unacknowledged().size(), InputStream::max_unacknowledged);

  stream.acknowledge({.last_input = 70});
  const Receipt receipt{9, 1};
  const auto messages = stream.messages(receipt);
  ASSERT_EQ(messages.size(), 3U);
  EXPECT_TRUE(messages[0].first == 71 && messages[0].inputs.size() == Inputs::max_count);
  EXPECT_TRUE(messages[2].first == 97 && messages[2].inputs.size() == 8);
  EXPECT_EQ(messages[1].receipt, receipt);

  stream.acknowledge({.last_input = 5000});
  EXPECT_EQ(stream.messages(receipt).at(0).first, 105U);
}

TEST(InputStream, SlowsWhileInputsQueueAtTheServer) {
  InputStream stream;
  stream.steer(eastward);
  stream.acknowledge({.waiting_inputs = 5});
  int count = 0;
  for (Time now = 0s; now < 2990ms; now += 1ms) count += produce_all(stream, now);
  EXPECT_EQ(count, 80);
}

class Predicting : public testing::Test {
 protected:
  Predicting() {
    map.set_chunk({}, open_chunk());
    prediction.correct({{10, 10}}, {}, terrain, 0s);
  }
  [[nodiscard]] double x_at(Time now) const { return prediction.drawn(now).at.x; }

  TileMap map{{32, 32, 1}};
  Prediction::Course terrain{{map}, {6, 0.4}, usual_rate};
  Prediction prediction;
};

TEST_F(Predicting, AStepIsDrawnOverTheTickAfterIt) {
  prediction.step(eastward, terrain, 0s, usual_rate.time(1));
  EXPECT_NEAR(x_at(0s), 10, 1e-6);
  EXPECT_NEAR(x_at(usual_rate.time(1) / 2), 10.1, 1e-6);
  EXPECT_NEAR(x_at(1s), 10.2, 1e-6);
}

TEST_F(Predicting, AServerThatAgreesCorrectsNothing) {
  for (int step = 0; step < 3; ++step)
    prediction.step(eastward, terrain, usual_rate.time(step), usual_rate.time(step + 1));
  prediction.correct({{10.2, 10}}, {eastward, eastward}, terrain, 100ms);
  EXPECT_NEAR(prediction.last_correction(), 0, 1e-9);
  EXPECT_NEAR(x_at(1s), 10.6, 1e-6);
}

TEST_F(Predicting, ASmallCorrectionFadesInAndATeleportJumps) {
  prediction.correct({{11, 10}}, {}, terrain, 1s);
  EXPECT_DOUBLE_EQ(prediction.last_correction(), 1);
  EXPECT_NEAR(x_at(1s), 10, 1e-6);
  EXPECT_NEAR(x_at(2s), 11, 1e-3);
  prediction.correct({{25, 10}}, {}, terrain, 2s);
  EXPECT_EQ(x_at(2s), 25);
}

// The test's end of one connection.
class Wire : public Transport {
 public:
  void arrive(TransportEvent::Kind kind, Channel channel = {}, std::string_view bytes = {}) {
    arrivals_.push_back({kind, channel, std::string(bytes)});
  }

  void poll(const Listener& listener) override {
    for (const auto& [kind, channel, bytes] : std::exchange(arrivals_, {})) {
      listener({kind, PeerId{1}, channel, bytes});
    }
  }
  void send(PeerId, Channel, std::string_view bytes) override { sent.emplace_back(bytes); }
  void flush() override {}
  void close(PeerId) override { closed = true; }
  [[nodiscard]] std::size_t max_payload(PeerId) const override { return min_payload_bytes; }
  [[nodiscard]] std::size_t queued_bytes(PeerId) const override { return 0; }
  [[nodiscard]] std::string address(PeerId) const override { return "test"; }

  std::vector<std::string> sent;
  bool closed = false;

 private:
  struct Arrival {
    TransportEvent::Kind kind;
    Channel channel;
    std::string bytes;
  };

  std::vector<Arrival> arrivals_;
};

class ClientTest : public testing::Test {
 protected:
  using Kind = TransportEvent::Kind;
  static constexpr EntityId avatar{7};

  void control(const std::string& bytes) { wire.arrive(Kind::message, Channel::control, bytes); }

  template <class Entry>
  void delta(const DeltaHeader& header, const Entry& entry) {
    DeltaWriter writer;
    writer.start(header);
    std::is_same_v<Entry, Cue> ? writer.add_cue(packed(entry)) : writer.add_record(packed(entry));
    wire.arrive(Kind::message, Channel::state, writer.finish());
  }

  void join() {
    Catalog catalog{.types = {{}}, .keys = {{Key{1}, "speed"}, {Key{2}, "radius"}}};
    catalog.assign(Role::speed, Key{1});
    catalog.assign(Role::radius, Key{2});
    catalog.types[0].initial.set(Key{1}, 6.0);
    catalog.types[0].initial.set(Key{2}, 0.5);
    const std::string bytes = encode(catalog);
    wire.arrive(Kind::connected);
    control(encode(Welcome{avatar, usual_rate, bytes.size(), {32, 32, 1}}));
    control(encode(CatalogPiece{bytes.substr(0, 5)}));
    delta({1, Tick{99}}, Cue{});  // It overtook the catalog, and must count as lost.
    control(encode(CatalogPiece{bytes.substr(5)}));
    control(encode(ChunkPlace{}, open_chunk()).at(0));
    client.update(0s);
    ASSERT_EQ(client.state(), Client::State::loading);
    delta({2, Tick{100}}, Record{avatar, TypeId{0}, Ground{{30, 10}}});
    client.update(100ms);
    ASSERT_EQ(client.state(), Client::State::playing);
  }

  Inputs last_sent() {
    Inputs inputs;
    EXPECT_TRUE(decode(wire.sent.back(), inputs));
    return inputs;
  }

  std::string farewell_at(Time now) {
    client.update(now);
    return client.state() == Client::State::ended ? client.farewell() : "still connected";
  }

  Wire wire;
  Client client{wire, {.name = "Ada"}};
};

TEST_F(ClientTest, GreetsLoadsAndSaysWhichDeltasItApplied) {
  join();
  EXPECT_EQ(std::get<Hello>(decode_client_control(wire.sent.front()).value()).name, "Ada");
  EXPECT_EQ(client.map().tile(31, 31, 0), Tile::open);
  EXPECT_NEAR(client.server_tick(), 100, 1e-6);
  EXPECT_TRUE(last_sent().receipt.applied(2));
  EXPECT_FALSE(last_sent().receipt.applied(1));
}

TEST_F(ClientTest, ShowsACueOnceThoughDeltasAreDoubledOrLate) {
  join();
  for (const Sequence sequence : {4U, 4U, 3U}) delta({sequence, Tick{101}}, Cue{Key{9}, avatar});
  client.update(200ms);
  EXPECT_EQ(client.take_cues().size(), 1U);
  EXPECT_TRUE(client.take_cues().empty());
}

TEST_F(ClientTest, CuesThatNobodyTakesAreBounded) {
  join();
  const Sequence last = 2 * Client::max_cues;
  for (Sequence next = 3; next <= last; ++next) delta({next, Tick{101}}, Cue{{}, EntityId{next}});
  client.update(200ms);
  const auto cues = client.take_cues();
  EXPECT_LE(cues.size(), Client::max_cues);
  EXPECT_EQ(cues.back().source, EntityId{last});
}

TEST_F(ClientTest, WalksAheadOfTheServerAsFarAsTheWall) {
  join();
  client.steer(eastward);
  for (Ticks tick = 0; tick < 20; ++tick) client.update(1s + usual_rate.time(tick));
  EXPECT_NEAR(client.drawn(*client.mirror().find(avatar)).at.x, 31.5, 1e-6);
  EXPECT_EQ(last_sent().first + last_sent().inputs.size(), 21U);

  client.steer({});
  delta({3, Tick{150}, 15}, Record{avatar, {}, Ground{{31.5, 10}}});
  client.update(2s);
  EXPECT_EQ(last_sent().first, 16U);
  EXPECT_EQ(client.unacknowledged_inputs(), 5U);
  EXPECT_NEAR(client.prediction().last_correction(), 0, 1e-6);
}

TEST_F(ClientTest, AtRestSendsOnlyAKeepAlive) {
  join();
  wire.sent.clear();
  for (Time now = 100ms; now <= 1100ms; now += 10ms) client.update(now);
  EXPECT_EQ(wire.sent.size(), 4U);
}

TEST_F(ClientTest, GivesUpOnAServerThatNeverAnswers) {
  client.update(1h);
  EXPECT_EQ(farewell_at(1h + Client::connect_timeout), "still connected");
  EXPECT_TRUE(farewell_at(1h + Client::connect_timeout + 1ms).starts_with("no answer"));
}

TEST_F(ClientTest, GivesUpOnAServerThatFallsSilent) {
  join();
  EXPECT_EQ(farewell_at(Client::silence_timeout), "still connected");
  EXPECT_EQ(farewell_at(Client::silence_timeout + 1s),
            "connection lost: the server has stopped answering");
  EXPECT_TRUE(wire.closed);
}

TEST_F(ClientTest, KeepsTheServersReasonThroughTheDisconnection) {
  wire.arrive(Kind::connected);
  control(encode(Farewell{"the server is full"}));
  wire.arrive(Kind::disconnected);
  EXPECT_EQ(farewell_at(0s), "the server is full");
}

TEST_F(ClientTest, EndsOnADamagedDelta) {
  join();
  wire.arrive(Kind::message, Channel::state, "\xFF");
  EXPECT_EQ(farewell_at(1s), "the server sent a bad message: the message is damaged or cut off");
}

TEST_F(ClientTest, EndsOnAChunkOutsideTheMap) {
  join();
  control(encode(ChunkPlace{1, 0, 0}, open_chunk()).at(0));
  EXPECT_EQ(farewell_at(1s), "the server sent a bad message: a chunk is outside the map");
}

TEST_F(ClientTest, EndsOnACatalogLongerThanAnnounced) {
  join();
  control(encode(CatalogPiece{"more"}));
  EXPECT_EQ(farewell_at(1s), "the server sent a bad message: the catalog is longer than announced");
}

}  // namespace
}  // namespace patina
