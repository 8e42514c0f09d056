// The handshake against a published vector, and the seal against what a network can do.

#include <gmock/gmock.h>

#include "common/secure/seal.hpp"
#include "tests/support/hex.hpp"

namespace patina {
namespace {

using noise::Handshake;
using noise::Role;
using Verdict = Seal::Verdict;

// Noise_XX_25519_ChaChaPoly_SHA256 from https://github.com/haskell-cryptography/cacophony,
// vectors/cacophony.txt at commit 8ee9d41e34a1a596cfa3ab12aa4069ff87dc1247. Unlicense (public
// domain).
namespace cacophony {

struct Message {
  const char* payload;
  const char* ciphertext;
};

constexpr const char* prologue = "4a6f686e2047616c74";
constexpr const char* init_static =
    "e61ef9919cde45dd5f82166404bd08e38bceb5dfdfded0a34c8df7ed542214d1";
constexpr const char* init_ephemeral =
    "893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a";
constexpr const char* resp_static =
    "4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893";
constexpr const char* resp_ephemeral =
    "bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b";
constexpr const char* handshake_hash =
    "c8e5f64e846193be2a834104c2a009868d6c9f3bd3c186299888b488b2f1f58e";
// They alternate, from the initiator's.
constexpr std::array<Message, 6> messages{
    {{"4c756477696720766f6e204d69736573",
      "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c79444c75647769672076"
      "6f6e204d69736573"},
     {"4d757272617920526f746862617264",
      "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f14480884381cbad1f276e038c"
      "48378ffce2b65285e08d6b68aaa3629a5a8639392490e5b9bd5269c2f1e4f488ed8831161f19b781"
      "5528f8982ffe09be9b5c412f8a0db50f8814c7194e83f23dbd8d162c9326ad"},
     {"462e20412e20486179656b",
      "c7195ffacac1307ff99046f219750fc47693e23c3cb08b89c2af808b444850a80ae475b9df0f169a"
      "e80a89be0865b57f58c9fea0d4ec82a286427402f113e4b6ae769a1d95941d49b25030"},
     {"4361726c204d656e676572", "96763ed773f8e47bb3712f0e29b3060ffc956ffc146cee53d5e1df"},
     {"4a65616e2d426170746973746520536179",
      "3e40f15f6f3a46ae446b253bf8b1d9ffb6ed9b174d272328ff91a7e2e5c79c07f5"},
     {"457567656e2042f6686d20766f6e2042617765726b",
      "eb3f3515110702e047a6c9da4478b6ead94873c11c0f2d710ddb3f09fce024b3a58502ae3f"}}};

}  // namespace cacophony

KeyPair key_of(std::string_view hex) { return KeyPair::from_secret(key_from_hex(hex).value()); }

TEST(Noise, ReproducesTheCacophonyVector) {
  using namespace cacophony;
  std::array ends{
      Handshake(Role::initiator, key_of(init_static), key_of(init_ephemeral), from_hex(prologue)),
      Handshake(Role::responder, key_of(resp_static), key_of(resp_ephemeral), from_hex(prologue))};
  for (std::size_t index = 0; index < messages.size(); ++index) {
    Handshake& sender = ends[index % 2];
    Handshake& receiver = ends[1 - index % 2];
    const std::string payload = from_hex(messages[index].payload);
    std::string sent;
    std::string received;
    if (index < 3) {
      sent = sender.write(payload).value();
      received = receiver.read(sent).value();
    } else {
      const std::uint64_t nonce = (index - 3) / 2;
      noise::encrypt(sender.split().sending, nonce, {}, payload, sent);
      EXPECT_TRUE(noise::decrypt(receiver.split().receiving, nonce, {}, sent, received));
    }
    EXPECT_EQ(sent, from_hex(messages[index].ciphertext)) << index;
    EXPECT_EQ(received, payload);
  }
  for (const Handshake& end : ends) EXPECT_EQ(to_hex(end.hash()), handshake_hash);
  EXPECT_EQ(ends[0].remote_key(), key_of(resp_static).public_key);
  EXPECT_EQ(ends[1].remote_key(), key_of(init_static).public_key);
}

class Handshakes : public testing::Test {
 protected:
  KeySource keys = seeded_keys(1);
  Handshake client{Role::initiator, keys(), keys(), "one"};
  Handshake server{Role::responder, keys(), keys(), "one"};
};

TEST_F(Handshakes, FailOnAnyChangedOrMissingByte) {
  const auto expect_only_whole = [](Handshake& reader, const std::string& message) {
    for (std::size_t at = 0; at < message.size(); ++at) {
      std::string altered = message;
      altered[at] ^= 1;
      EXPECT_FALSE(Handshake(reader).read(altered)) << at;
      EXPECT_FALSE(Handshake(reader).read(message.substr(0, at))) << at;
    }
    EXPECT_TRUE(reader.read(message));
  };
  ASSERT_TRUE(server.read(client.write().value()));
  expect_only_whole(client, server.write().value());
  expect_only_whole(server, client.write().value());
}

TEST_F(Handshakes, FailOnAnotherPrologue) {
  Handshake other(Role::responder, keys(), keys(), "two");
  ASSERT_TRUE(other.read(client.write().value()));
  EXPECT_FALSE(client.read(other.write().value()));
}

TEST_F(Handshakes, FailOnAKeyThatWouldMakeTheSecretZero) {
  ASSERT_TRUE(server.read(std::string(32, 0)));
  EXPECT_EQ(server.write().error(), "a key is not valid");
}

class Seals : public testing::Test {
 protected:
  std::string sealed(Channel channel = Channel::state) {
    std::string bytes;
    sender.seal(channel, "message", bytes);
    return bytes;
  }
  Verdict open(const std::string& bytes, Channel channel = Channel::state) {
    return receiver.open(channel, bytes, plain);
  }

  Seal sender{{.sending = {1}, .receiving = {2}}};
  Seal receiver{{.sending = {2}, .receiving = {1}}};
  std::string plain;
};

TEST_F(Seals, OpenEachMessageOnceInAnyOrderWithinTheWindow) {
  std::vector<std::string> all(Seal::window + 1);
  for (std::string& message : all) message = sealed();
  EXPECT_EQ(all[0].size(), std::string("message").size() + seal_bytes);
  for (std::size_t index = all.size() - 1; index > 0; --index) {
    EXPECT_EQ(open(all[index]), Verdict::opened);
    EXPECT_EQ(plain, "message");
  }
  for (const std::string& message : all) EXPECT_EQ(open(message), Verdict::ignored);
}

TEST_F(Seals, AnAlteredMessageDoesNotSpoilTheRealOne) {
  for (const Channel channel : {Channel::control, Channel::state}) {
    const std::string real = sealed(channel);
    for (std::size_t at = 0; at < real.size(); ++at) {
      std::string altered = real;
      altered[at] ^= 0x40;
      EXPECT_EQ(open(altered, channel), Verdict::ignored);
      EXPECT_EQ(open(real.substr(0, at), channel), Verdict::ignored);
    }
    EXPECT_EQ(open(real, channel), Verdict::opened);
  }
}

TEST_F(Seals, AMessageOpensOnlyOnItsChannelAndInItsDirection) {
  const std::string message = sealed();
  EXPECT_EQ(open(message, Channel::control), Verdict::ignored);
  EXPECT_EQ(sender.open(Channel::state, message, plain), Verdict::ignored);
}

TEST_F(Seals, TheShortCounterWrapsThroughLongLossesAndAdmitsNoOldMessage) {
  const std::string first = sealed();
  for (int round = 0; round < 4; ++round) {
    for (int lost = 0; lost < 60'000; ++lost) sealed();
    EXPECT_EQ(open(sealed()), Verdict::opened);
    EXPECT_EQ(open(first), Verdict::ignored);
  }
}

TEST_F(Seals, AControlMessageMayBeLateButNotMissing) {
  const std::string late = sealed(Channel::control);
  for (int count = 0; count < 1000; ++count) ASSERT_EQ(open(sealed()), Verdict::opened);
  EXPECT_EQ(open(late, Channel::control), Verdict::opened);
  EXPECT_EQ(open(late, Channel::control), Verdict::ignored);
  sealed(Channel::control);
  EXPECT_EQ(open(sealed(Channel::control), Channel::control), Verdict::gap);
}

}  // namespace
}  // namespace patina
