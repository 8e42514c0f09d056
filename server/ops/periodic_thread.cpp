#include "server/ops/periodic_thread.hpp"

#include <condition_variable>
#include <mutex>

namespace patina {

PeriodicThread::PeriodicThread(Time pause, std::function<void(const std::stop_token&)> round)
    : thread_([pause, round = std::move(round)](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        while (!stop.stop_requested()) {
          round(stop);
          never.wait_for(lock, stop, pause, [] { return false; });
        }
      }) {}

}  // namespace patina
