// Runs a few tasks side by side, and waits for them all.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace patina {

class ThreadPool {
 public:
  // With the caller's own.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] std::size_t threads() const { return threads_; }
  // Calls `task(number)` for each below `count`. No task may wait for another.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  struct Arena;

  std::size_t threads_;
  std::unique_ptr<Arena> arena_;  // Null with one thread.
};

}  // namespace patina
