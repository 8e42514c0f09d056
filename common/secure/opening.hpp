// What frames the handshake. The prologue and the replies are the same in every version, so that a
// mismatch can be explained.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace patina::opening {

inline constexpr std::string_view magic = "patina";
inline constexpr std::size_t prologue_bytes = magic.size() + 2;

// It starts the client's first message, and is Noise's prologue too.
inline std::string prologue(std::uint16_t version) {
  return std::string(magic) + static_cast<char>(version) + static_cast<char>(version >> 8U);
}

// None if the message is not a Patina client's first.
inline std::optional<int> version_in(std::string_view message) {
  if (message.size() < prologue_bytes || !message.starts_with(magic)) return std::nullopt;
  return static_cast<unsigned char>(message[magic.size()]) +
         256 * static_cast<unsigned char>(message[magic.size() + 1]);
}

// The first byte of the server's answer. After the last two comes the reason, in plain UTF-8.
enum class Reply : char { proceed = 'H', refused = 'R', try_later = 'L' };

// From version 3 on, the first byte of the second message's payload.
enum class Access : char { open = 0, by_password = 1 };

}  // namespace patina::opening
