#include "common/secure/keys.hpp"

#include <sodium.h>

#include "common/assert.hpp"
#include "common/random.hpp"

namespace patina {
namespace {

KeyBytes sha256(std::string_view text) {
  start_sodium();
  KeyBytes hash;
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
  return hash;
}

}  // namespace

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  PATINA_ASSERT(started);
}

std::string to_hex(const KeyBytes& bytes) {
  std::array<char, 2 * sizeof(KeyBytes) + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
}

std::optional<KeyBytes> key_from_hex(std::string_view text) {
  KeyBytes bytes;
  if (text.size() != 2 * bytes.size() || sodium_hex2bin(bytes.data(), bytes.size(), text.data(),
                                                        text.size(), nullptr, nullptr, nullptr)) {
    return std::nullopt;
  }
  return bytes;
}

std::optional<PublicKey> PublicKey::from_hex(std::string_view text) {
  const auto bytes = key_from_hex(text);
  return bytes ? std::optional(PublicKey{*bytes}) : std::nullopt;
}

KeyPair KeyPair::random() {
  start_sodium();
  KeyBytes secret;
  randombytes_buf(secret.data(), secret.size());
  return from_secret(secret);
}

KeyPair KeyPair::from_secret(const KeyBytes& secret) {
  start_sodium();
  KeyPair pair{secret};
  crypto_scalarmult_base(pair.public_key.bytes.data(), secret.data());
  return pair;
}

KeyPair KeyPair::from_seed(std::uint64_t seed) {
  return from_secret(sha256("patina key " + std::to_string(seed)));
}

KeySource seeded_keys(std::uint64_t seed) {
  return [random = Random(seed)]() mutable { return KeyPair::from_seed(random.next()); };
}

bool same_secret(std::string_view one, std::string_view other) {
  // Hashed first, so that a difference in length does not show either.
  return crypto_verify_32(sha256(one).data(), sha256(other).data()) == 0;
}

}  // namespace patina
