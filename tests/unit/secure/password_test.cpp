// The password is proven, and no server learns anything that it could use.

#include <gmock/gmock.h>

#include "client/core/connection.hpp"
#include "common/secure/opening.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* right_password = "open sesame";
constexpr auto asks = static_cast<char>(opening::Access::by_password);

// A server of the test's own, which keeps all that it can decrypt.
struct Impostor {
  Impostor(const KeyPair& key, char access, ConnectionOptions options)
      : handshake(noise::Role::responder, key, KeyPair::from_seed(50),
                  opening::prologue(protocol_version)),
        connection(
            Connection::open([this] { return network.dial({}); }, std::move(options)).value()) {
    while (hello.empty() && !connection->ended()) {
      connection->update({});
      network.server().poll([&](const TransportEvent& event) {
        if (event.kind == TransportEvent::Kind::message) read(event, access);
      });
    }
  }

  void read(const TransportEvent& event, char access) {
    if (++messages == 1) {
      handshake.read(event.bytes.substr(opening::prologue_bytes)).value();
      network.server().send(event.peer, Channel::control,
                            "H" + handshake.write(std::string{access}).value());
    } else if (messages == 2) {
      proof = handshake.read(event.bytes).value();
    } else {
      Seal(handshake.split()).open(Channel::control, event.bytes, hello);
    }
  }

  LossyNetwork network{1};
  noise::Handshake handshake;
  std::unique_ptr<Connection> connection;
  int messages = 0;
  std::string proof;
  std::string hello;
};

// Joins with a proof that `prove` makes of the server's key and the handshake's hash. Gives the
// server's first sealed message.
ServerControl join_with(Scenario& game,
                        const std::function<std::string(const noise::Handshake&)>& prove) {
  Transport& wire = game.network().connect({}).first;
  const auto next_message = [&] {
    std::string bytes;
    game.run_until([&] {
      wire.poll([&](const TransportEvent& event) {
        if (bytes.empty() && event.channel == Channel::control) bytes = event.bytes;
      });
      return !bytes.empty();
    });
    return bytes;
  };
  const std::string prologue = opening::prologue(protocol_version);
  noise::Handshake handshake(noise::Role::initiator, KeyPair::from_seed(60), KeyPair::from_seed(61),
                             prologue);
  wire.send({}, Channel::control, prologue + handshake.write().value());
  handshake.read(next_message().substr(1)).value();
  wire.send({}, Channel::control, handshake.write(prove(handshake)).value());
  Seal seal(handshake.split());
  std::string bytes;
  seal.seal(Channel::control, encode(Hello{"eve"}), bytes);
  wire.send({}, Channel::control, bytes);
  seal.open(Channel::control, next_message(), bytes);
  return decode_server_control(bytes).value();
}

std::string refusal_in(const ServerControl& message) {
  const auto* farewell = std::get_if<Farewell>(&message);
  return farewell != nullptr ? farewell->reason : "";
}

TEST(PasswordProof, AnImpostorGetsNothingThatOpensTheRealServer) {
  const KeyPair own = KeyPair::from_seed(40);
  const Impostor impostor(own, asks, {.hello = {"ada", right_password}});
  EXPECT_EQ(impostor.proof.size(), 32);
  EXPECT_THAT(impostor.hello, HasSubstr("ada"));
  EXPECT_THAT(impostor.proof + impostor.hello, Not(HasSubstr("sesame")));

  Scenario game({.admission = {.password = right_password}});
  const auto told = [&](const auto& prove) { return refusal_in(join_with(game, prove)); };
  EXPECT_EQ(told([&](const noise::Handshake&) { return impostor.proof; }), "wrong password");
  EXPECT_EQ(told([&](const noise::Handshake& handshake) {
              return password_proof(derive_password_key(right_password, own.public_key),
                                    handshake.hash());
            }),
            "wrong password")
      << "not even the key that was derived for the impostor";
  EXPECT_EQ(told([](const noise::Handshake&) { return "short"; }), "wrong password");

  std::string right;
  EXPECT_EQ(told([&](const noise::Handshake& handshake) {
              return right =
                         password_proof(derive_password_key(right_password, handshake.remote_key()),
                                        handshake.hash());
            }),
            "");
  EXPECT_EQ(told([&](const noise::Handshake&) { return right; }), "wrong password")
      << "a proof counts in one handshake only";
}

TEST(PasswordProof, NoneIsMadeForAServerThatIsOpenOrNotTrusted) {
  const auto keys = std::make_shared<PasswordKeyCache>();
  const Impostor open(KeyPair::from_seed(40), static_cast<char>(opening::Access::open),
                      {.hello = {"ada", right_password}, .password_keys = keys});
  EXPECT_EQ(open.proof, "");
  EXPECT_THAT(open.hello, HasSubstr("ada"));

  const Impostor stranger(KeyPair::from_seed(40), asks,
                          {.hello = {"ada", right_password},
                           .trust = [](const PublicKey&) -> Result<> { return fail("a stranger"); },
                           .password_keys = keys});
  EXPECT_EQ(stranger.messages, 1);
  EXPECT_EQ(keys->derivations(), 0);
}

TEST(PasswordProof, AClientWithAPasswordJoinsAnOpenServer) {
  Scenario game;
  const Actor& ada = game.connect({"ada", right_password});
  game.finish_joining(ada);
  EXPECT_EQ(ada.client.farewell(), "");
}

TEST(PasswordProof, ManyClientsAndTheirReturnsShareOneDerivation) {
  Scenario game({.admission = {.password = right_password}});
  const auto keys = std::make_shared<PasswordKeyCache>();
  std::vector<std::unique_ptr<Connection>> connections(10);
  for (auto& connection : connections) {
    connection = Connection::open([&] { return game.network().dial({}); },
                                  {.hello = {"ada", right_password},
                                   .reconnect = Reconnect::once_joined,
                                   .password_keys = keys})
                     .value();
  }
  for (const std::uint64_t attempt : {1U, 2U}) {
    game.run_until([&] {
      for (const auto& connection : connections) connection->update(game.now());
      return std::ranges::all_of(connections, [&](const auto& connection) {
        return connection->attempts() == attempt &&
               connection->client().state() == Client::State::playing;
      });
    });
    game.server().shut_down("back soon");
  }
  EXPECT_EQ(keys->derivations(), 1);
}

TEST(PasswordProof, InTheBackgroundItIsTheSame) {
  const auto proof_by = [](PasswordKeyCache::Mode mode) {
    return Impostor(KeyPair::from_seed(40), asks,
                    {.hello = {"ada", right_password},
                     .ephemerals = seeded_keys(1),
                     .password_keys = std::make_shared<PasswordKeyCache>(mode)})
        .proof;
  };
  const std::string proof = proof_by(PasswordKeyCache::Mode::background);
  EXPECT_EQ(proof.size(), 32);
  EXPECT_EQ(proof, proof_by(PasswordKeyCache::Mode::blocking));
}

TEST(PasswordProof, AnotherServerOrPasswordGetsAnotherKey) {
  PasswordKeyCache keys;
  const PublicKey one = KeyPair::from_seed(1).public_key;
  const PublicKey two = KeyPair::from_seed(2).public_key;
  const auto first = keys.key_for("a", one);
  const auto second = keys.key_for("a", two);
  EXPECT_NE(first, second);
  EXPECT_NE(second, keys.key_for("b", two));
}

}  // namespace
}  // namespace patina
