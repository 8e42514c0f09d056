// The targets for what travels: `bundle`, `server_messages` for a real client, and
// `client_messages` for a real server.
#include <cmath>
#include <utility>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/assert.hpp"
#include "common/net/enet_datagram.hpp"
#include "common/net/enet_transport.hpp"
#include "common/secure/opening.hpp"
#include "proto/catalog/patch.hpp"
#include "server/ecs/world.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/line.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/nudge_table.hpp"
#include "tests/support/packed.hpp"

namespace patina::fuzz {
namespace {

using namespace std::string_literals;

enum class MessageStep : std::uint8_t {
  control = 1,
  state,
  pause,     // Milliseconds for a client, and ticks for a server.
  catalog,   // Whole. It is announced, and packed as a patch if it is not the first.
  controls,  // The player's, as Inputs.
  peer,      // Which client sends from now on.
  hang_up,   // That client does.
  reload,    // The server does.
  datagram,  // An input that starts with one goes through ENet, on loopback.
};

MessageStep step_of(const WireField& field) { return static_cast<MessageStep>(field.number); }

std::string as_step(Channel channel, std::string_view bytes) {
  return step(channel == Channel::control ? MessageStep::control : MessageStep::state, bytes);
}

// Gets through the handshake, and leaves all that follows to the caller.
Transport& dial(Scenario& game, std::uint64_t key_seed) {
  Actor& actor = game.connect_as(KeyPair::from_seed(key_seed), {});
  actor.frozen = true;
  bool answered = false;
  game.run_until([&] {
    actor.transport.poll([&](const TransportEvent&) { answered = true; });
    return answered;
  });
  return actor.transport;
}

// A real client's short visit to a real server, as an input for each of the two.
struct Visit {
  std::string from_server;
  std::string from_client;
};

Visit record_visit() {
  ScenarioOptions options = kit();
  options.content = "[sound.own]\nfile = \"own.wav\"\n";
  options.files = {{"own.wav", "RIFF"}};
  Scenario game(options);
  Transport& far = dial(game, 0);
  Line line;
  Assets assets({});
  Client client(line, {"ada"}, &assets);
  Visit visit;
  for (std::uint8_t tick = 0; tick < 14; ++tick) {
    const Input controls{
        .move = {1, 0},
        .pressed = {static_cast<std::uint8_t>(tick % 2 == 0 ? 1U << tick / 2 % 4 : 0)}};
    client.steer(controls);
    client.update(game.now());
    visit.from_server += step(MessageStep::controls, encode(Inputs{.inputs = {controls}}));
    visit.from_server += step(MessageStep::pause, 33);
    for (const auto& [channel, bytes, kind] : std::exchange(line.sent, {})) {
      far.send(PeerId{}, channel, bytes);
      visit.from_client += as_step(channel, bytes);
    }
    if (tick == 3) game.value("give ada banana");
    if (tick == 10) {
      game.value("reload");
      visit.from_client += step(MessageStep::reload, 0);
    }
    game.step();
    visit.from_client += step(MessageStep::pause, 1);
    far.poll([&](const TransportEvent& event) {
      if (event.kind != TransportEvent::Kind::message) return;
      line.inbox.push_back({event.channel, std::string(event.bytes)});
      const auto control =
          event.channel == Channel::control ? decode_server_control(event.bytes) : UnknownControl{};
      // Whole, a catalog's fields can be mutated.
      if (std::holds_alternative<CatalogPiece>(*control)) return;
      if (!std::holds_alternative<NewCatalog>(*control))
        visit.from_server += as_step(event.channel, event.bytes);
      if (std::holds_alternative<Welcome>(*control) || std::holds_alternative<NewCatalog>(*control))
        visit.from_server += step(MessageStep::catalog, encode(game.world().resource<Catalog>()));
    });
  }
  PATINA_ASSERT(client.state() == Client::State::playing && !assets.files().empty());
  return visit;
}

// Reads the client as a view does.
void look_at(Client& client) {
  const Catalog& catalog = client.catalog();
  const Mirror& mirror = client.mirror();
  for (const Cue& cue : client.take_cues()) std::ignore = catalog.type(cue.type).effect(cue.kind);
  for (const auto& [id, entity] : mirror.entities()) {
    std::ignore = catalog.tints_of(entity.type, client.foresight().state_of(entity));
    std::ignore = client.foresight().in_hands(mirror, id);
    for (const Mirrored* item : mirror.carried_by(id))
      PATINA_ASSERT(mirror.find(item->id) == item && holder_of(item->location) == id);
    if (!std::holds_alternative<Ground>(entity.location)) continue;
    const Vec2 at = client.drawn(entity).at;
    PATINA_ASSERT(std::isfinite(at.x) && std::isfinite(at.y));
  }
  mirror.each_mover([&](const Mirrored& mover) { PATINA_ASSERT(mirror.find(mover.id) == &mover); });
  for (const Outline& obstacle : mirror.obstacles()) PATINA_ASSERT(mirror.find(obstacle.id));
  std::ignore = mirror.digest();
}

// A UDP socket that can send only to one port on loopback.
class Sender {
 public:
  explicit Sender(std::uint16_t port) {
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    PATINA_ASSERT(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0);
  }
  Sender(const Sender&) = delete;
  Sender& operator=(const Sender&) = delete;
  ~Sender() { close(socket_); }

  void send(std::string_view bytes) const { ::send(socket_, bytes.data(), bytes.size(), 0); }

 private:
  int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

void screen(const std::string& bytes) {
  // With no terminator, a sanitizer sees a read past its end.
  const std::vector<char> exact(bytes.begin(), bytes.end());
  const std::string_view datagram(exact.data(), exact.size());
  const std::size_t safe_bytes = screen_datagram(datagram).safe_bytes;
  PATINA_ASSERT(safe_bytes <= datagram.size());
  const Screening again = screen_datagram(datagram.substr(0, safe_bytes));
  PATINA_ASSERT(again.safe_bytes == safe_bytes && !again.starts_oversized);
  const std::string_view lone = lone_state_message(datagram);
  PATINA_ASSERT(first_state_message(datagram) == lone || lone.empty());
  PATINA_ASSERT(!acknowledges_ping(datagram, 0) || datagram.size() >= 10);
}

void send_datagrams(const std::vector<WireField>& steps) {
  const auto simulation = must(Simulation::create(sim_options(bare())));
  const auto transport = must(EnetTransport::listen({.bind = "127.0.0.1", .port = 0, .peers = 2}));
  Server server(*simulation, *transport, bare().server, {KeyPair::from_seed(1), seeded_keys(1)});
  const Sender sender(transport->local_address().port);
  Ticks ticks = 0;
  for (const WireField& field : steps) {
    screen(field.bytes);
    sender.send(field.bytes);
    server.tick(simulation->rate().time(++ticks));
  }
  require_clean_audit(simulation->world());
}

// ENet's handshake, the start of ours, state messages, a ping, the start of a long message, and a
// farewell.
std::string datagram_seed() {
  const auto sized = [](const std::string& bytes) {
    return "\0"s + static_cast<char>(bytes.size()) + bytes;
  };
  const std::string header = "\x80\0\0\0"s;
  const std::string inputs = encode(Inputs{.inputs = {{.move = {1, 0}}}});
  std::string seed;
  for (const std::string& datagram : {
           "\x8F\xFF\0\0\x82\xFF\0\1\0\0\xFF\xFF\0\0\4\xB0\0\1\0\0\0\0\0\2"s + std::string(28, 0),
           header + "\1\xFF\0\1\0\1\0\0"s,
           header + "\x86\0\0\1"s + sized(opening::prologue(protocol_version) + std::string(32, 9)),
           header + "\7\1\0\0\0\1"s + sized(inputs),
           header + "\x49\1\0\0\0\1"s + sized(inputs) + "\x85\xFF\0\2"s,
           header + "\x88\0\0\2\0\2\0\1\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0x"s,
           header + "\x84\xFF\0\3\0\0\0\0"s,
       }) {
    seed += step(MessageStep::datagram, datagram);
  }
  return seed;
}

std::string packed(const Bundle& bundle) {
  std::string bytes;
  for (const std::string& message : encode_globals(bundle))
    bytes += std::get<GlobalsPiece>(must(decode_server_control(message))).bytes;
  return bytes;
}

}  // namespace

void bundle(std::string_view input) {
  const auto read = decode_globals(input);
  if (!read) return;
  const Bundle again = must(decode_globals(packed(*read)));
  PATINA_ASSERT(again == *read && hash_of(again) == hash_of(*read));

  // Differences lead from any state to any other. A state has no zeros.
  std::vector<Bundle> states(2);
  states.back().apply(*read);
  for (const auto& [key, value] : read->entries()) {
    const auto* list = std::get_if<std::vector<Bundle>>(&value);
    if (list != nullptr && !list->empty()) states.emplace_back().apply(list->front());
  }
  Bundle state;
  for (const Bundle& next : states) {
    state.apply(must(decode_globals(packed(differences(state, next)))));
    PATINA_ASSERT(state == next && hash_of(state) == hash_of(next));
  }
}

Seeds bundle_seeds() {
  Bundle flat;
  std::uint16_t key = 0;
  for (const Value& value :
       {Value{true}, {false}, {std::int64_t{-300}}, {2.5}, {"r\xC3\xBCst"s}, {EntityId{7}}}) {
    flat.set(Key{++key}, value);
  }
  Bundle nested = flat;
  for (int depth = 1; depth < Bundle::max_depth; ++depth)
    nested.set(Key{600}, std::vector{nested, Bundle()});
  return {packed(flat), packed(nested)};
}

void server_messages(std::string_view input) {
  Line line;
  Assets assets({});
  Client client(line, {.name = "ada"}, &assets);
  Time now{};
  std::optional<Welcome> welcome;  // Waits for the catalog, whose size it gives.
  std::string catalog;
  for (const WireField& field : take_fields(input)) {
    const auto control = [&](const auto& message) {
      line.inbox.push_back({Channel::control, encode(message)});
    };
    if (step_of(field) == MessageStep::control) {
      const auto message = decode_server_control(field.bytes);
      const Welcome* fresh = message && !welcome ? std::get_if<Welcome>(&*message) : nullptr;
      if (fresh != nullptr) welcome = *fresh;
      if (fresh == nullptr) line.inbox.push_back({Channel::control, field.bytes});
    } else if (step_of(field) == MessageStep::state) {
      line.inbox.push_back({Channel::state, field.bytes});
    } else if (step_of(field) == MessageStep::catalog && welcome) {
      const std::string bytes =
          catalog.empty() ? field.bytes : make_catalog_patch(catalog, field.bytes);
      welcome->catalog_bytes = bytes.size();
      catalog.empty() ? control(*welcome) : control(NewCatalog{bytes.size()});
      control(CatalogPiece{bytes});
      catalog = field.bytes;
    } else if (Inputs inputs;
               step_of(field) == MessageStep::controls && decode(field.bytes, inputs)) {
      for (const Input& controls : inputs.inputs) client.steer(controls);
    } else if (step_of(field) == MessageStep::pause) {
      now += std::chrono::milliseconds{field.value % 16384};
      client.update(now);
      if (client.state() == Client::State::ended) break;
      look_at(client);
    }
  }
  client.update(now);
  PATINA_ASSERT(assets.bytes_missing() <= Asset::max_total_bytes * 2);

  // Whatever it has heard, it says only what a server can read.
  Inputs inputs;
  for (const auto& [channel, bytes, kind] : line.sent) {
    PATINA_ASSERT(bytes.size() <= min_payload_bytes);
    if (channel == Channel::control) must(decode_client_control(bytes));
    if (channel == Channel::state && !bytes.empty()) must(decode(bytes, inputs));
  }
}

Seeds server_messages_seeds() {
  // A catalog is most of a run's cost, so one seed has the least that will do.
  Catalog small{.types = {{.name = "a", .slots = 2, .use = UseHint{.spends = Key{4}, .repeats = 1}},
                          {.name = "b", .body = {1, 1}}}};
  for (const char* name : {"speed", "solid", "use", "loaded", "used", "ready", "inert", "radius"})
    small.keys.push_back({static_cast<Key>(small.keys.size() + 1), name});
  for (const Key key : {Key{1}, Key{2}, Key{4}}) small.types[0].initial.set(key, std::int64_t{3});
  small.types[1].initial.set(Key{2}, true);
  const std::string patch = make_catalog_patch(encode(small), encode(small));

  TileMap::Chunk open;
  open.fill(Tile::open);
  std::string seed = step(MessageStep::control, encode(Welcome{EntityId{1}, {}, 1, {32, 32, 2}})) +
                     step(MessageStep::catalog, encode(small)) +
                     step(MessageStep::control, encode(ChunkPlace{}, open).front());
  Sequence sequence = 0;
  for (const Record& record :
       {Record{EntityId{1}, TypeId{0}, Ground{{4, 4}}},
        {EntityId{2}, TypeId{1}, Ground{{6, 4}}},
        {EntityId{3}, TypeId{0}, Equipped{{EntityId{1}, 0}}},
        {EntityId{3}, {}, Stored{{EntityId{2}, 1}}, small.types[0].initial}}) {
    DeltaWriter writer;
    writer.start({sequence + 1, Tick{sequence + 10}, sequence});
    writer.add_record(packed(record));
    writer.add_cue(packed(Cue{Key{3}, EntityId{1}}));
    if (++sequence % 2 == 1) writer.add({0, EntityId{1}, to_pose(Ground{{4, 4}})});
    NudgeTable({TrackNudge{0, {8, 8, 16}}}).set_rough(writer);
    NudgeTable({TrackNudge{0, {9, 9, 9}}}).set_exact(writer);
    writer.add_removal(EntityId{4});
    seed +=
        step(MessageStep::state, writer.finish()) +
        step(MessageStep::controls, encode(Inputs{.inputs = {{{1, 0}, {}, {1}, {1}, Slot{0}}}})) +
        step(MessageStep::pause, 33);
  }
  seed += step(MessageStep::control, encode(NewCatalog{patch.size()})) +
          step(MessageStep::control, encode(CatalogPiece{patch})) +
          step(MessageStep::catalog, encode(small)) + step(MessageStep::control, encode(NewMap{})) +
          step(MessageStep::pause, 33) + step(MessageStep::control, encode(Farewell{"bye"}));
  return {seed, record_visit().from_server};
}

void client_messages(std::string_view input) {
  const std::vector<WireField> steps = take_fields(input);
  if (!steps.empty() && step_of(steps.front()) == MessageStep::datagram)
    return send_datagrams(steps);

  Scenario game(kit());
  const Actor& witness = game.connect({"witness"});
  std::array<Transport*, 4> peers{};
  constexpr int max_dials = 8;
  int dials = 0;
  std::size_t speaker = 0;
  std::uint64_t ticks_left = 60;
  bool reloaded = false;
  for (const WireField& field : steps) {
    if (peers[speaker] == nullptr && ++dials > max_dials) break;
    // The last has the first one's key.
    if (peers[speaker] == nullptr) peers[speaker] = &dial(game, speaker % (peers.size() - 1));
    const std::string_view bytes =
        std::string_view(field.bytes).substr(0, max_message_bytes - seal_bytes);
    if (step_of(field) == MessageStep::control)
      peers[speaker]->send(PeerId{}, Channel::control, bytes);
    if (step_of(field) == MessageStep::state) peers[speaker]->send(PeerId{}, Channel::state, bytes);
    if (step_of(field) == MessageStep::hang_up)
      std::exchange(peers[speaker], nullptr)->close(PeerId{});
    if (step_of(field) == MessageStep::peer) speaker = field.value % peers.size();
    if (step_of(field) == MessageStep::reload && !std::exchange(reloaded, true))
      game.value("reload");
    if (step_of(field) != MessageStep::pause) continue;
    const std::uint64_t ticks = std::min(field.value % 8, ticks_left);
    ticks_left -= ticks;
    game.step(static_cast<Ticks>(ticks));
    for (Transport* peer : peers) {
      if (peer != nullptr) peer->poll([](const TransportEvent&) {});
    }
  }
  game.step();
  // Nothing that others send may cost a player the game.
  if (witness.ended() && !witness.client.farewell().starts_with("the server is full"))
    throw std::logic_error(witness.client.farewell());
}

Seeds client_messages_seeds() {
  const std::string hello =
      step(MessageStep::control, encode(Hello{"bob"})) + step(MessageStep::pause, 2);
  const Input everything{{1, 1}, {9000}, {1}, {9}, Slot{1}, 2.5};
  const std::string inputs =
      step(MessageStep::state, encode(Inputs{.inputs = {everything, everything}})) +
      step(MessageStep::control, encode(NumberedRequest{1, {"transfer", {EntityId{3}}}})) +
      step(MessageStep::pause, 3);
  return {record_visit().from_client, datagram_seed(),
          hello + inputs + step(MessageStep::peer, 1) + hello + inputs +
              step(MessageStep::hang_up, 0) + hello + step(MessageStep::peer, 3) + hello};
}

}  // namespace patina::fuzz
