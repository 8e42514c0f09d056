// The target `handshake`: both ends of the encrypted layer, with the input as the network between
// them, and the files that hold keys.
#include <algorithm>
#include <array>

#include "client/core/keyring.hpp"
#include "common/assert.hpp"
#include "common/secure/key_file.hpp"
#include "common/secure/secure_server.hpp"
#include "common/text.hpp"
#include "server/content/files.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/line.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

using Kind = TransportEvent::Kind;

// Most are about the end and the channel that were last chosen.
enum class HandshakeStep : std::uint8_t {
  choose = 1,  // Bit 0 is the end, and bit 1 the channel.
  say,         // That end sends this through its layer.
  deliver,     // It gets the next message that the other has sent, or with a value an earlier one.
  tamper,      // It gets the next, with these bits turned.
  forge,       // It gets these bytes.
  lose,        // It never gets the next.
  mishap,      // Its transport reports an oversized message, or the end of the connection.
  pause,       // Milliseconds.
  key_file,
  key_list,
  pin_file,
};

struct End {
  Line wire{};
  Transport* layer = nullptr;
  std::size_t delivered = 0;  // Of what the other has sent.
  bool connected = false;
  std::vector<Line::Packet> unheard{};  // What it has said, and the other has not opened.
};

// Whatever the network does, an end opens only what the other said: once, and if it is a control
// message, in order.
void listen(End& end, End& other, const std::function<void()>& on_connected = [] {}) {
  end.layer->poll([&](const TransportEvent& event) {
    if (event.kind == Kind::connected) {
      PATINA_ASSERT(!std::exchange(end.connected, true));
      on_connected();
    }
    if (event.kind == Kind::refused) PATINA_ASSERT(!end.connected && is_utf8(event.bytes));
    if (event.kind != Kind::message) return;
    const auto said = std::ranges::find_if(other.unheard, [&](const Line::Packet& letter) {
      return letter.channel == event.channel &&
             (event.channel == Channel::control || letter.bytes == event.bytes);
    });
    PATINA_ASSERT(end.connected && said != other.unheard.end() && said->bytes == event.bytes);
    other.unheard.erase(said);
  });
}

void relay(const WireField& field, End& to, const std::vector<Line::Packet>& sent) {
  const auto what = static_cast<HandshakeStep>(field.number);
  if (field.value > 0 && !sent.empty())
    return to.wire.inbox.push_back(sent[field.value % sent.size()]);
  if (to.delivered == sent.size()) return;
  Line::Packet letter = sent[to.delivered++];
  for (std::size_t at = 0; at < std::min(field.bytes.size(), letter.bytes.size()); ++at)
    letter.bytes[at] = static_cast<char>(letter.bytes[at] ^ field.bytes[at]);
  if (what != HandshakeStep::lose) to.wire.inbox.push_back(std::move(letter));
}

void read_key_list(const std::string& file, std::string_view text) {
  auto list = KeyList::open(file, KeyList::IfMissing::fail);
  auto admission = Admission::open({.allow_list = file, .bans = file});
  if (!list) return PATINA_ASSERT(!admission);
  KeyList::Entries expected = list->entries();
  for (const auto& [key, comment] : expected) {
    const std::optional<Farewell> verdict = admission.value().judge(key);
    PATINA_ASSERT(verdict && decode_server_control(encode(*verdict)));
  }
  // An edit leaves the other entries as they were, whatever its comment.
  const PublicKey key = expected.empty() ? PublicKey() : expected.begin()->first;
  must(list->set(key, std::string(text)));
  KeyList::Entries edited = must(KeyList::open(file, KeyList::IfMissing::fail)).entries();
  PATINA_ASSERT(edited == list->entries() && edited.erase(key) == 1);
  expected.erase(key);
  PATINA_ASSERT(edited == expected);
}

void read_file(HandshakeStep what, const std::string& bytes) {
  TempFolder folder;
  const std::string file = folder.write("servers/host", bytes);
  if (what == HandshakeStep::key_list) return read_key_list(file, bytes);
  if (what == HandshakeStep::pin_file) std::ignore = Keyring(folder.path()).pin("host", {});
  if (what == HandshakeStep::key_file) std::ignore = load_or_create_key(file);
  PATINA_ASSERT(read_bytes(file) == bytes);
}

}  // namespace

void handshake(std::string_view input) {
  static const std::array keys{KeyPair::from_seed(1), KeyPair::from_seed(2), KeyPair::from_seed(3)};
  static const auto password_keys = std::make_shared<PasswordKeyCache>();
  // The input's size decides which ends have the password.
  const bool server_has_it = input.size() % 4 < 2;
  const bool client_has_it = input.size() % 2 == 0;
  std::array<End, 2> ends;
  SecureServer server(
      ends[0].wire,
      {protocol_version, keys[0], seeded_keys(1), TickRate{},
       server_has_it ? password_keys->key_for("pw", keys[0].public_key) : std::nullopt});
  SecureClient client(ends[1].wire, {protocol_version, keys[1], keys[2],
                                     [](const PublicKey& key) {
                                       PATINA_ASSERT(key == keys[0].public_key);
                                       return Result<>();
                                     },
                                     client_has_it ? "pw" : "", password_keys});
  ends[0].layer = &server;
  ends[1].layer = &client;
  std::uint64_t choice = 0;
  int files_left = 2;  // They wait for the disk.
  Time now{};
  for (const WireField& field : take_fields(input)) {
    End& end = ends[choice % 2];
    const Line::Packet letter{static_cast<Channel>(choice / 2 % 2), field.bytes};
    switch (const auto what = static_cast<HandshakeStep>(field.number)) {
      case HandshakeStep::choose:
        choice = field.value;
        break;
      case HandshakeStep::say:
        if (!end.connected) break;
        end.layer->send(PeerId{}, letter.channel, letter.bytes);
        end.unheard.push_back(letter);
        break;
      case HandshakeStep::deliver:
      case HandshakeStep::tamper:
      case HandshakeStep::lose:
        relay(field, end, ends[1 - choice % 2].wire.sent);
        break;
      case HandshakeStep::forge:
        end.wire.inbox.push_back(letter);
        break;
      case HandshakeStep::mishap:
        end.wire.inbox.push_back(
            {letter.channel, "", field.value == 0 ? Kind::oversized : Kind::disconnected});
        break;
      case HandshakeStep::pause:
        now += std::chrono::milliseconds{field.value % 16384};
        server.set_time(now);
        listen(ends[0], ends[1], [&] {
          PATINA_ASSERT(
              server.password_of(PeerId{}) ==
              (server_has_it && client_has_it ? PasswordVerdict::right : PasswordVerdict::missing));
        });
        listen(ends[1], ends[0]);
        break;
      case HandshakeStep::key_file:
      case HandshakeStep::key_list:
      case HandshakeStep::pin_file:
        if (files_left-- > 0) read_file(what, field.bytes);
    }
  }
}

Seeds handshake_seeds() {
  const std::string pause = step(HandshakeStep::pause, 10);
  const auto at = [](std::uint64_t choice) { return step(HandshakeStep::choose, choice); };
  const std::string next = step(HandshakeStep::deliver, 0) + pause;
  const std::string tampered = step(HandshakeStep::tamper, std::string(40, 0) + '\1') + pause;
  std::string talk = pause + at(0) + next + at(1) + next + step(HandshakeStep::say, "hello") +
                     at(0) + step(HandshakeStep::deliver, 0) + next;
  for (std::uint64_t choice = 0; choice < 4; ++choice) {
    talk += at(choice) + step(HandshakeStep::say, "one") +
            step(HandshakeStep::say, std::string(30, 'x')) + at(choice ^ 1U) + next +
            (choice < 2 ? next : tampered) + step(HandshakeStep::deliver, 3);
  }
  const KeyPair pair = KeyPair::from_seed(4);
  const std::string key = pair.public_key.hex();
  return {talk + at(0) + step(HandshakeStep::say, "a") + step(HandshakeStep::say, "b") + at(1) +
              step(HandshakeStep::lose, 0) + next,
          pause + step(HandshakeStep::forge, opening::prologue(protocol_version - 1)) + at(1) +
              pause + next,
          pause + at(0) + next + at(1) + tampered + step(HandshakeStep::mishap, 0) +
              step(HandshakeStep::pause, 11000),
          step(HandshakeStep::key_file, "secret " + to_hex(pair.secret) + "\npublic " + key + "\n"),
          step(HandshakeStep::key_list,
               "\xEF\xBB\xBF# Keys\r\n " + key + " # Ada\n" + PublicKey().hex()),
          step(HandshakeStep::pin_file, key + "\n")};
}

}  // namespace patina::fuzz
