// Writes all that a simulation starts from and all that enters it, with the hash after each tick.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <memory>

#include "common/clerk.hpp"
#include "common/descriptor.hpp"
#include "proto/recording.hpp"
#include "server/sim/simulation.hpp"
#include "server/sim/sources.hpp"

namespace patina {

class Recorder {
 public:
  static constexpr Time period = std::chrono::milliseconds{500};
  // If the disk falls further behind, a running server stops recording, and `sim` waits.
  static constexpr std::size_t max_unwritten_bytes = std::size_t{512} * 1024 * 1024;

  // The simulation has just been created, from `saved` if from any, and outlives this. An earlier
  // recording of that name is kept, with a number after it.
  static Result<std::unique_ptr<Recorder>> start(const std::filesystem::path& file,
                                                 Simulation& simulation, const SavedWorld* saved);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Between ticks. It never waits.
  void keep_up(Time now);
  // Marks the end, and waits until all is written. Fails if anything was not.
  Result<> finish();

 private:
  Recorder(std::filesystem::path file, Descriptor descriptor, Simulation& simulation);

  void add(const recorded::Entry& entry);
  void add_packs();
  void add_saved(const SavedWorld& saved);
  void end_chunk();
  void write(std::string_view bytes);
  void give_up(const std::string& why);
  Result<> wait_until_written();

  std::filesystem::path file_;
  Descriptor descriptor_;
  Simulation& simulation_;
  Sources sources_;  // As last recorded.
  std::string chunk_;
  Time due_{};
  bool may_wait_ = true;
  bool overrun_ = false;
  std::atomic<std::size_t> unwritten_bytes_ = 0;
  std::atomic<bool> failed_ = false;
  std::string error_;  // The clerk's.
  Clerk clerk_;        // Last, so that it stops first.
};

}  // namespace patina
