// Writes to a file descriptor on a thread of its own, so that a slow reader never stalls the tick.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

namespace patina {

class AsyncWriter {
 public:
  static constexpr std::size_t full_bytes = std::size_t{1024} * 1024;

  explicit AsyncWriter(int descriptor);
  // To somewhere else. `deliver` may outlive this.
  explicit AsyncWriter(std::function<void(std::string_view)> deliver);
  AsyncWriter(const AsyncWriter&) = delete;
  AsyncWriter& operator=(const AsyncWriter&) = delete;
  // Gives what is left a second to be written.
  ~AsyncWriter();

  // Always takes the text, so ask `full` first. Once the reader has gone, text is discarded.
  void write(std::string_view text);
  [[nodiscard]] bool full() const;

 private:
  struct Queue;

  // Shared with the thread, which may still be stuck in a write when the process exits.
  std::shared_ptr<Queue> queue_;
};

}  // namespace patina
