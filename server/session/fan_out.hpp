// Publishes a tick and serves all sessions once, on as many threads as are worth waking. The world,
// the publisher and the transport do not change while any is served, so the same bytes are sent on
// any number of threads.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/memory/prefetch.hpp"
#include "server/ecs/thread_pool.hpp"
#include "server/session/player_connection.hpp"

namespace patina {

struct Session;

class FanOut {
 public:
  // With fewer for each, a thread would take longer to wake than to work.
  static constexpr std::size_t least_sessions_per_thread = 24;

  struct Failure {
    Session* session = nullptr;
    std::string reason{};
  };
  using SessionList = std::span<const std::unique_ptr<Session>>;
  // It may change only its arguments.
  using Serve = std::function<Result<>(Session&, Scratch&, SendBuffer&)>;

  explicit FanOut(int threads) : threads_(threads) {}

  // Afterwards all is with the transport. The failures are in the order of the sessions.
  std::vector<Failure> run(SessionList sessions, Broadcast& broadcast, const Serve& serve);

 private:
  // Of some sessions in a row. Two threads never write to one cache line.
  struct alignas(cache_line_bytes) Batch {
    std::size_t first = 0;
    std::size_t end = 0;
    SendBuffer sent{};
    std::vector<Failure> failures{};
  };
  struct alignas(cache_line_bytes) Worker {
    Scratch scratch{};
  };

  void divide(std::size_t sessions, std::size_t threads);
  void publish(SessionList sessions, Publisher& publisher, std::size_t threads);
  void look_ahead(SessionList sessions, const std::atomic<bool>& is_published);
  void serve_batch(SessionList sessions, const Serve& serve, Scratch& scratch, Batch& batch) const;

  ThreadPool threads_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<CacheOverlay*> overlays_;  // Theirs.
  std::vector<Batch> batches_;
  std::deque<Crossing> crossings_;         // With some spare ones, kept for their memory.
  std::vector<const Crossing*> foreseen_;  // Among those, or null, for the first sessions.
};

}  // namespace patina
