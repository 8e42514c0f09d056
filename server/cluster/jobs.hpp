// Work on the database, whose failures come back as values.
#pragma once

#include <future>

#include "common/os/worker_thread.hpp"
#include "common/result.hpp"
#include "server/cluster/database.hpp"

namespace patina {

template <class Job>
auto attempt(Database& database, const Job& job) -> Result<decltype(job())> {
  try {
    return job();
  } catch (const DatabaseError& error) {
    database.disconnect();
    return tl::unexpected(std::string(error.what()));
  }
}

// The same on the worker's thread.
template <class Job>
auto post_job(WorkerThread& worker, Database& database, Job job) {
  const auto promise = std::make_shared<std::promise<Result<decltype(job())>>>();
  auto future = promise->get_future();
  worker.post(
      [promise, &database, job = std::move(job)] { promise->set_value(attempt(database, job)); });
  return future;
}

template <class Value>
bool is_ready(const std::future<Value>& future) {
  return future.valid() && future.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace patina
