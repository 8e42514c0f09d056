// Bytes and varints end to end, for the lists in a delta. A protobuf message for each entry would
// double their size.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

namespace patina {

// It keeps its memory when cleared.
class Packer {
 public:
  static constexpr std::size_t max_varint_bytes = 10;

  static std::size_t varint_bytes(std::uint64_t number) {
    return (static_cast<std::size_t>(std::bit_width(number | 1U)) + 6) / 7;
  }

  void clear() { size_ = 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  // Valid until more is added.
  [[nodiscard]] std::string_view bytes() const { return {room_.data(), size_}; }

  void add(std::string_view bytes) {
    const std::size_t count = bytes.size();
    char* const to = room_for(count);
    // As long as most entries. Two copies that overlap cost less than a call.
    if (count >= 8 && count <= 16) {
      std::memcpy(to, bytes.data(), 8);
      std::memcpy(to + count - 8, bytes.data() + count - 8, 8);
    } else if (count > 0) {
      std::memcpy(to, bytes.data(), count);
    }
    size_ += count;
  }
  void add_varint(std::uint64_t number) { end_at(put_varint(number, room_for(max_varint_bytes))); }
  // The lowest byte first.
  void add_fixed(std::uint64_t number, std::size_t bytes) {
    end_at(put_fixed(number, bytes, room_for(bytes)));
  }

  // For a loop that writes up to `most` bytes by itself, and then says where it stopped.
  char* room_for(std::size_t most) {
    if (room_.size() < size_ + most) room_.resize(2 * (size_ + most));
    return room_.data() + size_;
  }
  void end_at(const char* end) { size_ = static_cast<std::size_t>(end - room_.data()); }
  static char* put_fixed(std::uint64_t number, std::size_t bytes, char* next) {
    for (std::size_t at = 0; at < bytes; ++at) *next++ = static_cast<char>(number >> (8 * at));
    return next;
  }
  static char* put_varint(std::uint64_t number, char* next) {
    for (; number >= 0x80; number >>= 7U) *next++ = static_cast<char>(number | 0x80U);
    *next++ = static_cast<char>(number);
    return next;
  }

 private:
  std::vector<char> room_;
  std::size_t size_ = 0;
};

// Each read gives nothing if the bytes are cut off.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : left_(bytes) {}

  [[nodiscard]] std::size_t left() const { return left_.size(); }

  std::optional<std::string_view> take(std::uint64_t count) {
    if (count > left_.size()) return std::nullopt;
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }
  std::optional<std::uint64_t> varint() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !left_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(left_.front());
      left_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    return std::nullopt;
  }
  std::optional<std::uint64_t> fixed(std::size_t count) {
    const auto bytes = take(count);
    if (!bytes) return std::nullopt;
    std::uint64_t number = 0;
    while (count-- > 0) number = number << 8U | static_cast<unsigned char>((*bytes)[count]);
    return number;
  }

 private:
  std::string_view left_;
};

}  // namespace patina
