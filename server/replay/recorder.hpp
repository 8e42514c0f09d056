// Writes all that a simulation starts from and all that enters it, with the hash after each tick.
// When a file is full it goes on in another, which begins with a snapshot of the world.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <memory>

#include "common/os/worker_thread.hpp"
#include "proto/storage/recording.hpp"
#include "server/replay/rotation.hpp"
#include "server/sim/simulation.hpp"
#include "server/sim/sources.hpp"

namespace patina {

class Recorder {
 public:
  static constexpr Time period = std::chrono::milliseconds{500};
  // If the disk falls further behind, a running server stops recording. `sim` waits for it.
  static constexpr std::size_t max_unwritten_bytes = std::size_t{512} * 1024 * 1024;

  // The simulation has just been created, from `saved` if from any, and outlives this. An earlier
  // recording of that name is kept, with a number after it.
  static Result<std::unique_ptr<Recorder>> start(const std::filesystem::path& file,
                                                 Simulation& simulation, const SavedWorld* saved,
                                                 RotationLimits limits = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Between ticks. It never waits.
  void keep_up(Time now);
  // Marks the end, and waits until all is written. Fails if anything was not.
  Result<> finish();

 private:
  Recorder(const std::filesystem::path& name, RotationLimits limits, Simulation& simulation);

  void add(const recorded::Entry& entry);
  void add_packs();
  void add_start();
  void add_step(const TickInput& input);
  void rotate();
  void end_chunk();
  // The worker's, or for before it has any job.
  void write_saved(const SavedWorld& saved);
  void write_chunk(std::string_view chunk);
  void give_up(const std::string& why);
  Result<> wait_until_written();

  std::filesystem::path name_;
  Simulation& simulation_;
  Sources sources_;  // As last recorded.
  std::string chunk_;
  Time due_{};
  bool may_wait_ = true;
  bool overrun_ = false;
  std::atomic<std::size_t> unwritten_bytes_ = 0;
  std::atomic<bool> failed_ = false;
  std::uint32_t earlier_files_ = 0;
  // The worker raises this above `earlier_files_` when the present file should end.
  std::atomic<std::uint32_t> finished_files_ = 0;

  // The worker's.
  RotatingFile file_;
  std::string error_;

  WorkerThread worker_;  // Last, so that it stops first.
};

}  // namespace patina
