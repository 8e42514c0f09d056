#include "server/app/io/async_reader.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace patina {

struct AsyncReader::Queue {
  std::mutex mutex;
  std::condition_variable shrunk;
  std::deque<std::string> lines;
};

AsyncReader::AsyncReader(const LineReader& reader) : queue_(std::make_shared<Queue>()) {
  std::thread([queue = queue_, source = reader]() mutable {
    while (auto line = source.next()) {
      std::unique_lock lock(queue->mutex);
      queue->shrunk.wait(lock, [&] { return queue->lines.size() < max_waiting_lines; });
      queue->lines.push_back(std::move(*line));
    }
  }).detach();
}

std::optional<std::string> AsyncReader::take() {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->lines.empty()) return std::nullopt;
  std::string line = std::move(queue_->lines.front());
  queue_->lines.pop_front();
  queue_->shrunk.notify_one();
  return line;
}

}  // namespace patina
