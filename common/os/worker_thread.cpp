#include "common/os/worker_thread.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace patina {

struct WorkerThread::Queue {
  void do_next(std::unique_lock<std::mutex>& lock) {
    std::function<void()> job = std::move(jobs.front());
    lock.unlock();
    job();
    job = nullptr;
    lock.lock();
    jobs.pop_front();
    changed.notify_all();
  }

  void work() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return closed || !jobs.empty(); });
      if (closed) return;
      do_next(lock);
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> jobs;  // The first may be in hand.
  bool closed = false;
  std::thread thread;
};

WorkerThread::WorkerThread(Pace pace) : queue_(std::make_unique<Queue>()) {
  if (pace == Pace::own_thread) queue_->thread = std::thread(&Queue::work, queue_.get());
}

WorkerThread::~WorkerThread() {
  {
    const std::scoped_lock lock(queue_->mutex);
    queue_->closed = true;
  }
  queue_->changed.notify_all();
  if (queue_->thread.joinable()) queue_->thread.join();
}

void WorkerThread::post(std::function<void()> job) {
  {
    const std::scoped_lock lock(queue_->mutex);
    queue_->jobs.push_back(std::move(job));
  }
  queue_->changed.notify_all();
}

void WorkerThread::catch_up() {
  std::unique_lock lock(queue_->mutex);
  while (!queue_->thread.joinable() && !queue_->jobs.empty()) queue_->do_next(lock);
  queue_->changed.wait(lock, [this] { return queue_->jobs.empty(); });
}

bool WorkerThread::idle() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->jobs.empty();
}

}  // namespace patina
