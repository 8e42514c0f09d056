#include "server/session/fan_out.hpp"

#include <algorithm>
#include <iterator>

#include "server/session/sessions.hpp"

namespace patina {
namespace {

constexpr std::size_t least_sessions_per_batch = 8;

}  // namespace

std::vector<FanOut::Failure> FanOut::run(SessionList sessions, Broadcast& broadcast,
                                         const Serve& serve) {
  const std::size_t threads =
      std::clamp<std::size_t>(sessions.size() / least_sessions_per_thread, 1, threads_.threads());
  while (workers_.size() < threads)
    overlays_.push_back(&workers_.emplace_back(std::make_unique<Worker>())->scratch.overlay);
  divide(sessions.size(), threads);
  publish(sessions, *broadcast.publisher, threads);

  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t thread) {
    for (std::size_t number = next++; number < batches_.size(); number = next++)
      serve_batch(sessions, serve, workers_[thread]->scratch, batches_[number]);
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

// Guided scheduling: each batch is a share of what is left. So there are few, and yet no thread
// waits long for the last.
void FanOut::divide(std::size_t sessions, std::size_t threads) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < sessions; first = batches_[count++].end) {
    if (count == batches_.size()) batches_.emplace_back();
    const std::size_t share = (sessions - first) / (2 * threads - 1);
    batches_[count].first = first;
    batches_[count].end = std::min(first + std::max(share, least_sessions_per_batch), sessions);
  }
  batches_.resize(count);
}

// The publisher works alone. A second thread meanwhile does for some sessions what needs only the
// world. How far it gets changes nothing that is sent.
void FanOut::publish(SessionList sessions, Publisher& publisher, std::size_t threads) {
  foreseen_.clear();
  std::atomic<bool> is_published = false;
  const auto work = [&](std::size_t thread) {
    if (thread > 0) return look_ahead(sessions, is_published);
    publisher.update();
    is_published = true;
  };
  threads_.run(std::min<std::size_t>(threads, 2), std::cref(work));
}

void FanOut::look_ahead(SessionList sessions, const std::atomic<bool>& is_published) {
  InterestDiff& diff = workers_[1]->scratch.diff;
  std::size_t used = 0;
  each_prefetched(
      sessions,
      [&](const auto& session) {
        if (!is_published) prefetch(session.get(), sizeof(Session));
      },
      [&](const auto& session) {
        if (!is_published && session->player) session->player->prefetch_place();
      },
      [&](const auto& session) {
        if (is_published) return;
        if (used == crossings_.size()) crossings_.emplace_back();
        const bool crosses = session->player && session->player->look_ahead(diff, crossings_[used]);
        foreseen_.push_back(crosses ? &crossings_[used++] : nullptr);
      });
  constexpr std::size_t ample = 256;
  crossings_.resize(std::min(crossings_.size(), used + ample));
}

void FanOut::serve_batch(SessionList sessions, const Serve& serve, Scratch& scratch,
                         Batch& batch) const {
  for (std::size_t index = batch.first; index < batch.end; ++index) {
    // What the next session points to, and the memory of the one after it.
    scratch.next_turn.clear();
    if (index + 1 < batch.end && sessions[index + 1]->player)
      sessions[index + 1]->player->list_state(scratch.next_turn);
    if (index + 2 < batch.end) prefetch(sessions[index + 2].get(), sizeof(Session));

    Session& session = *sessions[index];
    if (session.ended) continue;
    scratch.foreseen = index < foreseen_.size() ? foreseen_[index] : nullptr;
    if (const Result<> served = serve(session, scratch, batch.sent); !served)
      batch.failures.push_back({&session, served.error()});
  }
}

}  // namespace patina
