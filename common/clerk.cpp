#include "common/clerk.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace patina {

struct Clerk::Desk {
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

Clerk::Clerk(Pace pace) : desk_(std::make_unique<Desk>()) {
  if (pace == Pace::own_thread) desk_->thread = std::thread(&Desk::work, desk_.get());
}

Clerk::~Clerk() {
  {
    const std::scoped_lock lock(desk_->mutex);
    desk_->closed = true;
  }
  desk_->changed.notify_all();
  if (desk_->thread.joinable()) desk_->thread.join();
}

void Clerk::post(std::function<void()> job) {
  {
    const std::scoped_lock lock(desk_->mutex);
    desk_->jobs.push_back(std::move(job));
  }
  desk_->changed.notify_all();
}

void Clerk::catch_up() {
  std::unique_lock lock(desk_->mutex);
  while (!desk_->thread.joinable() && !desk_->jobs.empty()) desk_->do_next(lock);
  desk_->changed.wait(lock, [this] { return desk_->jobs.empty(); });
}

bool Clerk::idle() const {
  const std::scoped_lock lock(desk_->mutex);
  return desk_->jobs.empty();
}

}  // namespace patina
