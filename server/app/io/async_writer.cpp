#include "server/app/io/async_writer.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "common/os/descriptor.hpp"

namespace patina {

struct AsyncWriter::Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::string waiting;
  std::size_t unwritten_bytes = 0;  // Also counts what the thread is writing.
  bool closed = false;
};

AsyncWriter::AsyncWriter(int descriptor)
    : AsyncWriter([descriptor](std::string_view text) { write_all(descriptor, text); }) {}

AsyncWriter::AsyncWriter(std::function<void(std::string_view)> deliver)
    : queue_(std::make_shared<Queue>()) {
  std::thread([queue = queue_, deliver = std::move(deliver)] {
    std::unique_lock lock(queue->mutex);
    while (true) {
      queue->changed.wait(lock, [&] { return queue->closed || !queue->waiting.empty(); });
      if (queue->closed) return;
      const std::string text = std::exchange(queue->waiting, {});
      lock.unlock();
      deliver(text);
      lock.lock();
      queue->unwritten_bytes -= text.size();
      queue->changed.notify_all();
    }
  }).detach();
}

AsyncWriter::~AsyncWriter() {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait_for(lock, std::chrono::seconds{1},
                           [this] { return queue_->unwritten_bytes == 0; });
  queue_->closed = true;
  queue_->changed.notify_all();
}

void AsyncWriter::write(std::string_view text) {
  const std::scoped_lock lock(queue_->mutex);
  queue_->waiting += text;
  queue_->unwritten_bytes += text.size();
  queue_->changed.notify_all();
}

bool AsyncWriter::full() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->unwritten_bytes >= full_bytes;
}

}  // namespace patina
