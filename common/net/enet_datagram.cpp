#include "common/net/enet_datagram.hpp"

#include <bit>
#include <cstring>

#include <enet/enet.h>

#include "common/ids.hpp"
#include "common/transport.hpp"

namespace patina {
namespace {

static_assert(EnetTag::no_peer_index == ENET_PROTOCOL_MAXIMUM_PEER_ID);

constexpr std::size_t tag_bytes = offsetof(ENetProtocolHeader, sentTime);
// For the commands that belong to the connection as a whole.
constexpr enet_uint8 no_channel = 0xFF;

unsigned word_at(std::string_view bytes, std::size_t at) {
  return unsigned{static_cast<std::uint8_t>(bytes[at])} << 8U |
         static_cast<std::uint8_t>(bytes[at + 1]);
}

enet_uint16 to_word(std::size_t number) { return htons(static_cast<enet_uint16>(number)); }

unsigned bits_of(EnetTag tag) {
  return tag.peer_index | unsigned{tag.session} << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
}

struct Command {
  int kind = ENET_PROTOCOL_COMMAND_NONE;
  ENetProtocol fields{};
  std::size_t start = 0;
  std::string_view message{};  // Not given for a fragment.
};

// Reads a datagram's commands in turn, up to the first that is unknown or cut off.
class CommandReader {
 public:
  explicit CommandReader(std::string_view datagram) : datagram_(datagram) {
    if (datagram.size() < sizeof(ENetProtocolHeader)) {
      at_ = datagram.size();
    } else if ((word_at(datagram, 0) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0) {
      at_ = sizeof(ENetProtocolHeader);
    }
  }

  std::optional<Command> next() {
    if (at_ >= datagram_.size()) return std::nullopt;
    Command command{.kind = datagram_[at_] & ENET_PROTOCOL_COMMAND_MASK, .start = at_};
    if (command.kind == ENET_PROTOCOL_COMMAND_NONE || command.kind >= ENET_PROTOCOL_COMMAND_COUNT)
      return std::nullopt;
    const std::size_t size = enet_protocol_command_size(static_cast<enet_uint8>(command.kind));
    if (at_ + size > datagram_.size()) return std::nullopt;
    std::memcpy(&command.fields, &datagram_[at_], size);
    const std::size_t message_bytes = message_bytes_of(command);
    if (at_ + size + message_bytes > datagram_.size()) return std::nullopt;
    command.message = datagram_.substr(at_ + size, message_bytes);
    at_ += size + message_bytes;
    return command;
  }

  [[nodiscard]] std::size_t bytes_read() const { return at_; }

 private:
  static std::size_t message_bytes_of(const Command& command) {
    switch (command.kind) {
      case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ntohs(command.fields.sendReliable.dataLength);
      case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return ntohs(command.fields.sendUnreliable.dataLength);
      case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ntohs(command.fields.sendUnsequenced.dataLength);
      default:
        return 0;
    }
  }

  std::string_view datagram_;
  std::size_t at_ = tag_bytes;
};

}  // namespace

EnetTag tag_of(std::string_view datagram) {
  if (datagram.size() < tag_bytes) return {};
  const unsigned word = word_at(datagram, 0);
  return {static_cast<std::uint16_t>(word & EnetTag::no_peer_index),
          static_cast<std::uint8_t>((word & ENET_PROTOCOL_HEADER_SESSION_MASK) >>
                                    ENET_PROTOCOL_HEADER_SESSION_SHIFT)};
}

std::array<char, 2> retagged(std::string_view datagram, std::uint16_t peer_index) {
  return std::bit_cast<std::array<char, 2>>(
      to_word((word_at(datagram, 0) & ~unsigned{EnetTag::no_peer_index}) | peer_index));
}

Screening screen_datagram(std::string_view datagram) {
  Screening screening;
  CommandReader reader(datagram);
  while (const auto command = reader.next()) {
    // One small fragment makes ENet set aside far more memory than its limits count.
    if (command->kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
        command->kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
      screening.starts_oversized = command->fields.sendFragment.fragmentNumber == 0;
      break;
    }
    // ENet limits waiting messages by their bytes, so empty ones could pile up without end.
    if (command->kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE && command->message.empty()) break;
    screening.safe_bytes = reader.bytes_read();
  }
  return screening;
}

std::string_view lone_state_message(std::string_view datagram) {
  constexpr std::size_t header_bytes = tag_bytes + sizeof(ENetProtocolSendUnreliable);
  constexpr unsigned command =
      unsigned{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE} << 8U | raw(Channel::state);
  // A longer message may be too long for its connection, which is for ENet's path to judge.
  const bool lone = datagram.size() > header_bytes &&
                    datagram.size() <= header_bytes + min_payload_bytes &&
                    (word_at(datagram, 0) & ENET_PROTOCOL_HEADER_FLAG_MASK) == 0 &&
                    word_at(datagram, tag_bytes) == command &&
                    word_at(datagram, header_bytes - 2) == datagram.size() - header_bytes;
  return lone ? datagram.substr(header_bytes) : std::string_view{};
}

std::string_view first_state_message(std::string_view datagram) {
  CommandReader reader(datagram);
  while (const auto command = reader.next()) {
    if (command->fields.header.channelID == raw(Channel::state) && !command->message.empty())
      return command->message;
  }
  return {};
}

std::optional<std::uint16_t> exchange_client_peer_index(std::span<char> datagram,
                                                        std::uint16_t peer_index) {
  const auto command = CommandReader({datagram.data(), datagram.size()}).next();
  if (!command || command->kind != ENET_PROTOCOL_COMMAND_CONNECT) return std::nullopt;
  const enet_uint16 word = to_word(peer_index);
  std::memcpy(&datagram[command->start + offsetof(ENetProtocolConnect, outgoingPeerID)], &word,
              sizeof word);
  return static_cast<std::uint16_t>(ntohs(command->fields.connect.outgoingPeerID) &
                                    EnetTag::no_peer_index);
}

std::array<char, 10> state_header(EnetTag tag, std::uint16_t group, std::size_t message_bytes) {
  // Without the time of sending, which only reliable commands need.
  struct Header {
    enet_uint16 tag;
    ENetProtocolSendUnsequenced command;
  };
  return std::bit_cast<std::array<char, 10>>(Header{
      to_word(bits_of(tag)),
      {{unsigned{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
        raw(Channel::state), 0},
       to_word(group),
       to_word(message_bytes)}});
}

std::array<char, 8> ping_datagram(EnetTag tag, std::uint32_t token) {
  struct Ping {
    ENetProtocolHeader header;
    ENetProtocolCommandHeader command;
  };
  return std::bit_cast<std::array<char, 8>>(
      Ping{{to_word(bits_of(tag) | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME), to_word(token >> 16U)},
           {unsigned{ENET_PROTOCOL_COMMAND_PING} | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
            no_channel, to_word(token)}});
}

bool acknowledges_ping(std::string_view datagram, std::uint32_t token) {
  CommandReader reader(datagram);
  while (const auto command = reader.next()) {
    const ENetProtocolAcknowledge& fields = command->fields.acknowledge;
    if (command->kind == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
        fields.receivedSentTime == to_word(token >> 16U) &&
        fields.receivedReliableSequenceNumber == to_word(token)) {
      return true;
    }
  }
  return false;
}

}  // namespace patina
