#include "server/app/io/line_reader.hpp"

#include <cerrno>
#include <chrono>
#include <string_view>
#include <thread>

#include <unistd.h>

namespace patina {

std::optional<std::string> LineReader::next() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string line;
  while (taken_ < filled_ || refill()) {
    const char byte = block_[taken_++];
    if (byte == '\n' || byte == '\r') {
      if (!line.empty()) return line;
    } else if (line.size() <= max_line_bytes_) {
      line += byte;
      if (line == byte_order_mark) line.clear();
    }
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

bool LineReader::refill() {
  while (!ended_) {
    const ssize_t count = read(descriptor_, block_.data(), block_.size());
    if (count > 0) {
      taken_ = 0;
      filled_ = static_cast<std::size_t>(count);
      return true;
    }
    // A terminal answers a background job with EIO until it is in the foreground again.
    const bool passing =
        count < 0 && (errno == EINTR || errno == EAGAIN || (errno == EIO && isatty(descriptor_)));
    if (passing) std::this_thread::sleep_for(std::chrono::milliseconds{50});
    ended_ = !passing;
  }
  return false;
}

}  // namespace patina
