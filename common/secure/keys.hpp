// The X25519 keys that players and servers are known by, and their written form.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace patina {

using KeyBytes = std::array<unsigned char, 32>;

// 64 lower-case hex digits.
std::string to_hex(const KeyBytes& bytes);
// In either letter case.
std::optional<KeyBytes> key_from_hex(std::string_view text);

struct PublicKey {
  KeyBytes bytes{};

  static std::optional<PublicKey> from_hex(std::string_view text);
  [[nodiscard]] std::string hex() const { return to_hex(bytes); }

  friend auto operator<=>(const PublicKey&, const PublicKey&) = default;
};

struct KeyPair {
  KeyBytes secret{};
  PublicKey public_key{};

  static KeyPair random();
  static KeyPair from_secret(const KeyBytes& secret);
  // For bots and simulations: whoever knows the seed has the key.
  static KeyPair from_seed(std::uint64_t seed);
};

// Gives each handshake its ephemeral key.
using KeySource = std::function<KeyPair()>;

// The same keys in every run, so never for a real network.
KeySource seeded_keys(std::uint64_t seed);

// Takes as long wherever the two differ.
bool same_secret(std::string_view one, std::string_view other);

// Before any use of libsodium. It also picks the fastest code for this processor.
void start_sodium();

}  // namespace patina
