#include "common/secure/password.hpp"

#include <chrono>
#include <future>
#include <new>

#include <sodium.h>

#include "common/text.hpp"

namespace patina {
namespace {

// Part of the protocol, so they are not libsodium's named limits, which may change.
constexpr unsigned argon2_passes = 2;
constexpr std::size_t argon2_memory_bytes = std::size_t{64} * 1024 * 1024;
constexpr std::string_view salt_label = "patina password";

}  // namespace

KeyBytes derive_password_key(std::string_view password, const PublicKey& server) {
  start_sodium();
  std::string salted(salt_label);
  salted.append(server.bytes.begin(), server.bytes.end());
  KeyBytes salt;  // Argon2id reads the first 16 bytes.
  crypto_hash_sha256(salt.data(), reinterpret_cast<const unsigned char*>(salted.data()),
                     salted.size());
  const std::string text(trimmed(password));
  KeyBytes key;
  if (crypto_pwhash(key.data(), key.size(), text.data(), text.size(), salt.data(), argon2_passes,
                    argon2_memory_bytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::bad_alloc();
  }
  return key;
}

std::string password_proof(const KeyBytes& password_key, const KeyBytes& handshake_hash) {
  KeyBytes proof;
  crypto_auth_hmacsha256(proof.data(), handshake_hash.data(), handshake_hash.size(),
                         password_key.data());
  return {proof.begin(), proof.end()};
}

PasswordVerdict check_password_proof(std::string_view proof, const KeyBytes& password_key,
                                     const KeyBytes& handshake_hash) {
  if (proof.empty()) return PasswordVerdict::missing;
  return same_secret(proof, password_proof(password_key, handshake_hash)) ? PasswordVerdict::right
                                                                          : PasswordVerdict::wrong;
}

struct PasswordKeyCache::Entry {
  std::string password;
  PublicKey server;
  std::shared_future<KeyBytes> key;
};

std::optional<KeyBytes> PasswordKeyCache::key_for(std::string_view password,
                                                  const PublicKey& server) {
  if (!last_ || password != last_->password || server != last_->server) {
    const std::string text(password);
    const auto policy = mode_ == Mode::background ? std::launch::async : std::launch::deferred;
    last_ = std::make_shared<Entry>(
        Entry{text, server, std::async(policy, derive_password_key, text, server)});
    ++derivations_;
  }
  if (last_->key.wait_for(std::chrono::seconds{0}) == std::future_status::timeout)
    return std::nullopt;
  return last_->key.get();
}

}  // namespace patina
