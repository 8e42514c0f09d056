// Does jobs in order on a thread of its own, so that the tick never waits for a disk. Whoever posts
// them bounds their number.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace patina {

class WorkerThread {
 public:
  enum class Pace : std::uint8_t {
    own_thread,
    by_hand,  // Only in `catch_up`, for a seeded simulation.
  };

  explicit WorkerThread(Pace pace = Pace::own_thread);
  WorkerThread(const WorkerThread&) = delete;
  WorkerThread& operator=(const WorkerThread&) = delete;
  // Ends the job in hand, and drops the rest.
  ~WorkerThread();

  void post(std::function<void()> job);
  // Returns when all that was posted is done.
  void catch_up();
  [[nodiscard]] bool idle() const;

 private:
  struct Queue;

  std::unique_ptr<Queue> queue_;
};

}  // namespace patina
