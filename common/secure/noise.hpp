// Noise_XX_25519_ChaChaPoly_SHA256, after revision 34 of the specification, whose names it keeps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/result.hpp"
#include "common/secure/keys.hpp"

namespace patina::noise {

inline constexpr std::size_t tag_bytes = 16;

// Appends to `out`, as `decrypt` does. A nonce must never encrypt twice under one key.
void encrypt(const KeyBytes& key, std::uint64_t nonce, std::string_view associated,
             std::string_view plain, std::string& out);
// False if it is not authentic.
[[nodiscard]] bool decrypt(const KeyBytes& key, std::uint64_t nonce, std::string_view associated,
                           std::string_view cipher, std::string& out);

struct CipherKeys {
  KeyBytes sending{};
  KeyBytes receiving{};
};

enum class Role : std::uint8_t { initiator, responder };

// The initiator writes, reads and writes; the responder does the opposite. An error ends it.
class Handshake {
 public:
  Handshake(Role role, const KeyPair& own, const KeyPair& ephemeral, std::string_view prologue);

  // Gives the message.
  Result<std::string> write(std::string_view payload = {});
  // Gives the payload.
  Result<std::string> read(std::string_view message);

  // Proven once the peer's second or third message has been read.
  [[nodiscard]] const PublicKey& remote_key() const { return remote_static_; }
  // Of all the messages so far.
  [[nodiscard]] const KeyBytes& hash() const { return hash_; }
  // After the third message.
  [[nodiscard]] CipherKeys split() const;

 private:
  enum class Token : std::uint8_t;

  void mix_hash(std::string_view data);
  Result<> mix_shared_secret(Token token);
  void encrypt_and_hash(std::string_view plain, std::string& out);
  Result<std::string> decrypt_and_hash(std::string_view cipher);

  Role role_;
  KeyPair static_;
  KeyPair ephemeral_;
  PublicKey remote_static_;
  PublicKey remote_ephemeral_;
  KeyBytes hash_{};
  KeyBytes chaining_key_{};
  std::optional<KeyBytes> key_;
  std::uint64_t nonce_ = 0;
  std::size_t messages_ = 0;
};

}  // namespace patina::noise
