// Proves a password without sending it. The key and the proof are of no use at another server, and
// the proof of none in another handshake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/secure/keys.hpp"

namespace patina {

// Argon2id of the password without white space at its ends, salted with the server's key. It takes
// 64 MiB and about a tenth of a second, which no server can change. It throws std::bad_alloc.
KeyBytes derive_password_key(std::string_view password, const PublicKey& server);

// `handshake_hash` is Noise's after the second message, which covers the server's key and both
// ephemeral keys.
std::string password_proof(const KeyBytes& password_key, const KeyBytes& handshake_hash);

enum class PasswordVerdict : std::uint8_t { missing, wrong, right };

// Takes as long wherever the proof is wrong.
PasswordVerdict check_password_proof(std::string_view proof, const KeyBytes& password_key,
                                     const KeyBytes& handshake_hash);

// Remembers the last key, so that connections which share it derive that only once. Use it from one
// thread at a time.
class PasswordKeyCache {
 public:
  enum class Mode : std::uint8_t {
    blocking,
    background,  // On a thread of its own, so that a window goes on drawing.
  };

  explicit PasswordKeyCache(Mode mode = Mode::blocking) : mode_(mode) {}

  // In the background it gives none at first: ask again.
  std::optional<KeyBytes> key_for(std::string_view password, const PublicKey& server);
  [[nodiscard]] std::size_t derivations() const { return derivations_; }

 private:
  struct Entry;

  Mode mode_;
  std::shared_ptr<Entry> last_;
  std::size_t derivations_ = 0;
};

}  // namespace patina
