// Serves all sessions once, on as many threads as are worth waking. The world, the publisher and
// the transport do not change meanwhile, so the same bytes are sent on any number of threads.
#pragma once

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
  // It may change only its arguments.
  using Serve = std::function<Result<>(Session&, Scratch&, SendBuffer&)>;

  explicit FanOut(int threads) : threads_(threads) {}

  // Afterwards all is with the transport. The failures are in the order of the sessions.
  std::vector<Failure> run(std::span<const std::unique_ptr<Session>> sessions, Broadcast& broadcast,
                           const Serve& serve);

 private:
  // Of some sessions in a row. Two threads never write to one cache line.
  struct alignas(cache_line_bytes) Batch {
    SendBuffer sent{};
    std::vector<Failure> failures{};
  };
  struct alignas(cache_line_bytes) Worker {
    Scratch scratch{};
  };

  static void serve_batch(std::span<const std::unique_ptr<Session>> sessions, const Serve& serve,
                          Scratch& scratch, Batch& batch);

  ThreadPool threads_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<CacheOverlay*> overlays_;  // Theirs.
  std::vector<Batch> batches_;
};

}  // namespace patina
