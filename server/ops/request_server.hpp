// Takes calls on a listening socket: one request, one answer, and the end. All the waiting is done
// on a thread of its own, and no caller can hold up another for long.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/os/descriptor.hpp"
#include "common/tick.hpp"

namespace patina {

class RequestServer {
 public:
  // Further ones wait in the kernel's queue.
  static constexpr std::size_t max_callers = 64;
  // For a caller to send its request, and again to take the answer.
  static constexpr Time caller_time = std::chrono::seconds{5};
  static constexpr Time caller_time_when_full = std::chrono::milliseconds{500};

  struct Rules {
    std::string request_end;
    // A longer request is cut to one byte more, so that it can still be told from one that fits.
    std::size_t max_request_bytes = 0;
    // Runs on the request server's thread. Without an answer, the call is left for `take`.
    std::function<std::optional<std::string>(const std::string& request)> answer_at_once;
  };

  struct Call {
    std::uint64_t number = 0;
    std::string text;
  };

  RequestServer(Descriptor listener, Rules rules);
  RequestServer(const RequestServer&) = delete;
  RequestServer& operator=(const RequestServer&) = delete;
  // Sends what it can of the last answers without waiting, and hangs up.
  ~RequestServer();

  // The oldest request whose caller is still there.
  std::optional<Call> take();
  void answer(Call answer);

 private:
  class Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace patina
