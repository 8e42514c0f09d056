// One end of a connection whose frames all arrive, and in order, as on a WebSocket. Each frame says
// how many messages its sender has read, so that state is dropped at its source, and never waits
// behind a stalled stream.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "common/result.hpp"
#include "common/tick.hpp"
#include "common/transport.hpp"

namespace patina {

class StreamLink {
 public:
  static constexpr std::size_t header_bytes = 3;
  // The same as in a datagram, so that every limit is.
  static constexpr std::size_t max_payload_bytes = 1172;
  // State is dropped while a message has been unacknowledged for this much longer than the
  // quickest.
  static constexpr Time max_queueing = std::chrono::milliseconds{200};
  // A peer that leaves more unacknowledged, or for longer, has stopped reading.
  static constexpr std::size_t max_queued_messages = 4096;
  static constexpr Time patience = std::chrono::seconds{15};

  struct Message {
    Channel channel{};
    std::string_view bytes{};
  };

  // None for state that would be stale when it arrived.
  std::optional<std::string> frame(Channel channel, std::string_view bytes, Time now);
  // A frame without a message, if something has been read since the last frame.
  std::optional<std::string> acknowledgement();
  // None for a frame without a message.
  Result<std::optional<Message>> read(std::string_view frame, Time now);

  // Control bytes that the peer has not yet acknowledged.
  [[nodiscard]] std::size_t queued_bytes() const { return queued_bytes_; }
  [[nodiscard]] bool has_stalled(Time now) const;

 private:
  struct Sent {
    Time at{};
    std::size_t control_bytes = 0;
  };

  std::string header(std::uint8_t kind);
  [[nodiscard]] Time oldest_age(Time now) const;

  std::deque<Sent> unacknowledged_;
  std::size_t queued_bytes_ = 0;
  // These three counts wrap.
  std::uint16_t acknowledged_ = 0;
  std::uint16_t read_ = 0;
  std::uint16_t read_as_told_ = 0;
  std::optional<Time> quickest_;
};

}  // namespace patina
