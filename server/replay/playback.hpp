// Runs a recording again, with the packs that it holds, and compares every hash.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <span>

#include "proto/storage/recording.hpp"
#include "server/replay/replay_file.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class Playback {
 public:
  // Of `options`, only the threads and the features count.
  static Result<std::unique_ptr<Playback>> open(const std::filesystem::path& file,
                                                SimOptions options);
  // The same, but a file that continues a session is reached by running the earlier ones, and not
  // from its snapshot.
  static Result<std::unique_ptr<Playback>> open_after(
      std::span<const std::filesystem::path> earlier, const std::filesystem::path& file,
      SimOptions options);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback();

  // Applies the commands and reloads up to the next tick. False at the end.
  Result<bool> prepare();
  // Runs that tick. The error names it.
  Result<> step();
  // All that is left.
  Result<> run();

  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] Ticks ticks() const { return ticks_; }
  // At the end: whether the session was stopped, and not cut off.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  Playback(ReplayFileReader reader, std::filesystem::path folder, SimOptions options);

  Result<> run_to_start();
  Result<> go_on_with(const std::filesystem::path& file);
  Result<> apply(recorded::File& file);
  Result<> apply(recorded::Packs& packs);
  Result<> apply(SavedWorld& piece);
  Result<> apply(recorded::Start& start);
  Result<> apply(recorded::Step& step);
  Result<> apply(recorded::Command& command);
  Result<> apply(ClusterInput& input);
  Result<> apply(recorded::End& end);
  Result<> apply_next();
  Result<bool> fill();
  [[nodiscard]] Result<> compare(std::uint64_t hash, std::string_view moment) const;

  ReplayFileReader reader_;
  std::filesystem::path folder_;  // Temporary, for the packs.
  SimOptions options_;
  std::deque<recorded::Entry> entries_;
  std::set<std::string> paths_;
  std::optional<SavedWorld> saved_;
  std::unique_ptr<Simulation> simulation_;
  bool has_started_ = false;  // The present file's Start has been applied.
  Ticks ticks_ = 0;
  bool is_whole_ = false;
};

// Opens the file and calls `use`. A snapshot lacks what mods keep in Lua variables, so if a file
// that continues a session differs, `use` is called once more, after the earlier files.
Result<> with_playback(const std::filesystem::path& file, const SimOptions& options,
                       const std::function<Result<>(Playback&)>& use);

}  // namespace patina
