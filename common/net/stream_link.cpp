#include "common/net/stream_link.hpp"

#include <algorithm>

#include "common/ids.hpp"

namespace patina {
namespace {

// The kinds before it are the channels.
constexpr std::uint8_t no_message = 2;
// For each message, so that a route which has become slower is not taken for a stall.
constexpr Time forgetting = std::chrono::milliseconds{1};

}  // namespace

std::string StreamLink::header(std::uint8_t kind) {
  read_as_told_ = read_;
  return {static_cast<char>(kind), static_cast<char>(read_), static_cast<char>(read_ >> 8U)};
}

Time StreamLink::oldest_age(Time now) const {
  return unacknowledged_.empty() ? Time{} : now - unacknowledged_.front().at;
}

std::optional<std::string> StreamLink::frame(Channel channel, std::string_view bytes, Time now) {
  if (channel == Channel::state && oldest_age(now) > quickest_.value_or(Time{}) + max_queueing)
    return std::nullopt;
  unacknowledged_.push_back({now, channel == Channel::control ? bytes.size() : 0});
  queued_bytes_ += unacknowledged_.back().control_bytes;
  return header(raw(channel)).append(bytes);
}

std::optional<std::string> StreamLink::acknowledgement() {
  return read_ != read_as_told_ ? std::optional(header(no_message)) : std::nullopt;
}

Result<std::optional<StreamLink::Message>> StreamLink::read(std::string_view frame, Time now) {
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(frame[at]); };
  if (frame.size() < header_bytes || byte(0) > no_message) return fail("a frame is damaged");
  const auto count = static_cast<std::uint16_t>(byte(1) | byte(2) << 8U);
  if (static_cast<std::uint16_t>(count - acknowledged_) > unacknowledged_.size())
    return fail("a frame acknowledges more than was sent");
  for (; acknowledged_ != count; ++acknowledged_) {
    quickest_ = std::min(oldest_age(now), quickest_ ? *quickest_ + forgetting : Time::max());
    queued_bytes_ -= unacknowledged_.front().control_bytes;
    unacknowledged_.pop_front();
  }
  if (byte(0) == no_message) return std::nullopt;
  ++read_;
  return Message{Channel{byte(0)}, frame.substr(header_bytes)};
}

bool StreamLink::has_stalled(Time now) const {
  return queued_bytes_ > Transport::max_queued_bytes ||
         unacknowledged_.size() > max_queued_messages || oldest_age(now) > patience;
}

}  // namespace patina
