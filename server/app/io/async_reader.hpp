// Lines from a file descriptor, read on a thread of their own so that the tick never waits for
// them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "server/app/io/line_reader.hpp"

namespace patina {

class AsyncReader {
 public:
  // Reading pauses while this many wait, so none is lost.
  static constexpr std::size_t max_waiting_lines = 256;

  explicit AsyncReader(const LineReader& reader);

  // The oldest waiting line, if there is one.
  std::optional<std::string> take();

 private:
  struct Queue;

  // Shared with the thread, which may still be waiting for input when the process exits.
  std::shared_ptr<Queue> queue_;
};

}  // namespace patina
