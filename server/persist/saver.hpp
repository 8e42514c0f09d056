// Keeps an archive close behind a simulation. The tick only copies what has changed: a worker
// encodes and commits it. What cannot be written stays unsaved, and goes with the next commit.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>

#include "common/os/worker_thread.hpp"
#include "server/persist/archive.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class Words;

class Saver {
 public:
  // With the time that a commit takes, the most that a crash loses.
  static constexpr Time period = std::chrono::milliseconds{500};

  // Both outlive this, and the archive has been read. Adds `save`, `backup` and `history` to the
  // console. An archive in memory is given only the ledger.
  Saver(Simulation& simulation, Archive& archive,
        WorkerThread::Pace pace = WorkerThread::Pace::own_thread);
  Saver(const Saver&) = delete;
  Saver& operator=(const Saver&) = delete;
  // Saves nothing more.
  ~Saver();

  // Between ticks. It never waits.
  void keep_up(Time now);
  // Between ticks. Waits until the world as it is now is on the disk.
  Result<> save();
  // The same without waiting. The worker then calls `on_done`, which may read the archive.
  void save_soon(std::function<void(const Result<>& committed, Archive&)> on_done);

  WorkerThread& worker() { return worker_; }
  // Any thread may read these.
  [[nodiscard]] Tick saved_tick() const { return saved_tick_; }
  [[nodiscard]] std::uint64_t commits() const { return commits_; }
  [[nodiscard]] std::uint64_t failures() const { return failures_; }
  // How often the files were made anew, after another program had removed or changed them.
  [[nodiscard]] std::uint64_t rewrites() const { return rewrites_; }

 private:
  using Promise = std::shared_ptr<std::promise<Answer>>;
  using Sequel = std::function<void(const Result<>& committed)>;

  // The worker calls `on_done`. A caller who waits for that spares it a copy of the changes.
  void begin_commit(Sequel on_done, bool caller_waits = false);
  Result<> commit(Capture& capture, bool is_snapshot);
  Result<> write_unsaved(Capture& capture);
  PendingAnswer after_commit(std::function<void(const Result<>&, const Promise&)> answer);
  Result<PendingAnswer> save_command(Words& words);
  Result<PendingAnswer> backup_command(Words& words);
  Result<PendingAnswer> history_command(Words& words);

  Simulation& simulation_;
  Archive& archive_;
  Time due_{};
  std::atomic<Tick> saved_tick_;
  std::atomic<std::uint64_t> commits_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;
  std::atomic<std::uint64_t> rewrites_ = 0;
  // The files are lost, so the next capture must be of the whole world.
  std::atomic<bool> needs_snapshot_ = false;

  // The worker's.
  WorldChanges unsaved_;
  bool unsaved_is_whole_ = false;
  LedgerQueue unsaved_ledger_;
  std::uint64_t failures_in_a_row_ = 0;

  WorkerThread copier_;  // For backups, which must not hold up commits.
  WorkerThread worker_;  // Last, so that it stops first.
};

}  // namespace patina
