// Encrypts one connection's messages, and opens each authentic one at most once.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/secure/noise.hpp"
#include "common/transport.hpp"

namespace patina {

class Seal {
 public:
  // A message is still accepted after this many later ones, less one.
  static constexpr std::uint64_t window = 64;

  enum class Verdict : std::uint8_t {
    opened,
    ignored,  // Altered, forged, seen before or too old. Nothing has changed.
    gap,      // Authentic, but a control message before it was destroyed on the way.
  };

  explicit Seal(const noise::CipherKeys& keys) : keys_(keys) {}

  // Adds the next message to `out`. It must then be sent.
  void seal(Channel channel, std::string_view plain, std::string& out);
  // Replaces what is in `out`, and reuses its memory.
  Verdict open(Channel channel, std::string_view sealed, std::string& out);

 private:
  // One for each channel, as a resent control message may come after any number of others.
  struct Counters {
    std::uint64_t sent = 0;
    std::uint64_t expected = 0;  // One above the highest opened.
    std::uint64_t seen = 0;      // Bit n: the counter n + 1 below that.
  };

  noise::CipherKeys keys_;
  std::array<Counters, 2> channels_{};
};

}  // namespace patina
