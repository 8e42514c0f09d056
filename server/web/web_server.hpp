// Serves the page, and moves WebSockets' frames to and from the tick, on a thread of its own.
// Boost.Beast speaks both protocols.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/net/address.hpp"
#include "common/tick.hpp"
#include "server/web/web_options.hpp"

namespace patina {

class WebServer {
 public:
  static constexpr const char* socket_path = "/play";
  static constexpr std::uint32_t max_request_bytes = 16 * 1024;
  static constexpr Time request_timeout = std::chrono::seconds{10};
  static constexpr Time download_timeout = std::chrono::minutes{5};
  // Of those that are not yet WebSockets.
  static constexpr std::size_t max_requests = 1024;
  static constexpr std::size_t max_requests_per_host = 128;
  // A connection that goes over any of these three is dropped.
  static constexpr int max_frames_per_second = 500;
  static constexpr int max_untaken_frames = 1024;
  static constexpr std::size_t max_unwritten_bytes = std::size_t{8} * 1024 * 1024;
  // One that sends more is read no faster.
  static constexpr std::size_t max_read_bytes_per_second = std::size_t{64} * 1024;

  // What happens on a connection, in either direction. Its number is never used again.
  struct Event {
    enum class Kind : std::uint8_t { opened, frame, closed };

    Kind kind{};
    std::uint64_t connection = 0;
    std::string bytes{};  // With `opened`, HOST:PORT.
    Time at{};
  };

  static Result<std::unique_ptr<WebServer>> start(const WebOptions& options);

  WebServer() = default;
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  virtual ~WebServer() = default;

  // All that has come since the last call.
  virtual std::vector<Event> take() = 0;
  // A connection is closed after the frames before that.
  virtual void post(std::vector<Event> events) = 0;
  // The URLs of other servers' pages that may connect too.
  virtual void trust_pages(std::vector<std::string> urls) = 0;
  [[nodiscard]] virtual Address address() const = 0;
};

}  // namespace patina
