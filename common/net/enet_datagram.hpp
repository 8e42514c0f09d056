// ENet's datagrams as they are on the wire, for the parts that a server reads or writes itself.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace patina {

// What starts each datagram: the receiver's numbers for the connection.
struct EnetTag {
  // In a request to connect.
  static constexpr std::uint16_t no_peer_index = 0xFFF;

  std::uint16_t peer_index = no_peer_index;
  std::uint8_t session = 0;
};

// No peer index, if it is too short to have a tag.
EnetTag tag_of(std::string_view datagram);
// The datagram's first two bytes, with another peer index.
std::array<char, 2> retagged(std::string_view datagram, std::uint16_t peer_index);

// What ENet 1.3.17 can safely be given of a client's datagram.
struct Screening {
  std::size_t safe_bytes = 0;     // ENet may read this much of the datagram.
  bool starts_oversized = false;  // What follows is the first fragment of a long message.
};

Screening screen_datagram(std::string_view datagram);

// Nearly every datagram that a server gets is one short state message and nothing else, which needs
// none of ENet's work. This gives the message, and is empty for any other datagram.
std::string_view lone_state_message(std::string_view datagram);
// The first state message among whatever else there is. Empty if there is none.
std::string_view first_state_message(std::string_view datagram);

// If the datagram asks to connect, puts `peer_index` in place of the client's own number for the
// connection, and gives that number.
std::optional<std::uint16_t> exchange_client_peer_index(std::span<char> datagram,
                                                        std::uint16_t peer_index);

// With the message after it, the datagram that ENet would make of one unsequenced state message.
// `group` counts these messages.
std::array<char, 10> state_header(EnetTag tag, std::uint16_t group, std::size_t message_bytes);

// A ping. ENet acknowledges one with its number and its time, which here are the token's halves.
std::array<char, 8> ping_datagram(EnetTag tag, std::uint32_t token);
bool acknowledges_ping(std::string_view datagram, std::uint32_t token);

}  // namespace patina
