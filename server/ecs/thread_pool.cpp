#include "server/ecs/thread_pool.hpp"

#include <thread>
#include <vector>

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace patina {

struct ThreadPool::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

ThreadPool::ThreadPool(int threads)
    : threads_(static_cast<std::size_t>(threads)),
      arena_(threads > 1 ? std::make_unique<Arena>(threads) : nullptr) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (!arena_ || count < 2) {
    for (std::size_t number = 0; number < count; ++number) task(number);
    return;
  }
#ifdef __SANITIZE_THREAD__
  // The sanitizer cannot see into TBB's library, and would take each hand-over for a race. With a
  // thread for each, it also checks every pair of tasks that could ever overlap.
  std::vector<std::jthread> threads;
  for (std::size_t number = 0; number < count; ++number) threads.emplace_back(task, number);
#else
  arena_->execute([&] {
    tbb::task_group group;
    for (std::size_t number = 1; number < count; ++number)
      group.run([&task, number] { task(number); });
    group.run_and_wait([&task] { task(0); });
  });
#endif
}

}  // namespace patina
