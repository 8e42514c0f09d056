#include "server/session/fan_out.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "server/session/sessions.hpp"

namespace patina {
namespace {

// A thread that finishes early takes more of them, so none waits long for the last.
constexpr std::size_t batches_per_thread = 24;
constexpr std::size_t least_sessions_per_batch = 12;

}  // namespace

std::vector<FanOut::Failure> FanOut::run(std::span<const std::unique_ptr<Session>> sessions,
                                         Broadcast& broadcast, const Serve& serve) {
  const std::size_t threads =
      std::clamp<std::size_t>(sessions.size() / least_sessions_per_thread, 1, threads_.threads());
  while (workers_.size() < threads)
    overlays_.push_back(&workers_.emplace_back(std::make_unique<Worker>())->scratch.overlay);
  const std::size_t count = std::clamp<std::size_t>(sessions.size() / least_sessions_per_batch, 1,
                                                    threads * batches_per_thread);
  batches_.resize(count);

  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t thread) {
    for (std::size_t number = next++; number < count; number = next++) {
      const std::size_t first = sessions.size() * number / count;
      const std::size_t end = sessions.size() * (number + 1) / count;
      serve_batch(sessions.subspan(first, end - first), serve, workers_[thread]->scratch,
                  batches_[number]);
    }
  };
  threads_.run(threads, std::cref(work));

  std::vector<Failure> failures;
  for (Batch& batch : batches_) {
    batch.sent.empty_into(broadcast.transport);
    std::ranges::move(batch.failures, std::back_inserter(failures));
    batch.failures.clear();
  }
  broadcast.publisher->absorb(overlays_);
  return failures;
}

void FanOut::serve_batch(std::span<const std::unique_ptr<Session>> sessions, const Serve& serve,
                         Scratch& scratch, Batch& batch) {
  for (std::size_t index = 0; index < sessions.size(); ++index) {
    // What the next session points to, and the memory of the one after it.
    scratch.next_turn.clear();
    if (index + 1 < sessions.size() && sessions[index + 1]->player)
      sessions[index + 1]->player->list_state(scratch.next_turn);
    if (index + 2 < sessions.size()) prefetch(sessions[index + 2].get(), sizeof(Session));

    Session& session = *sessions[index];
    if (session.ended) continue;
    if (const Result<> served = serve(session, scratch, batch.sent); !served)
      batch.failures.push_back({&session, served.error()});
  }
}

}  // namespace patina
