// A simulation as `run` and `sim` have it: from its save if there is one, saved as it goes, and
// perhaps recorded.
#pragma once

#include <memory>
#include <optional>

#include "server/app/settings/settings.hpp"
#include "server/persist/data_folder.hpp"
#include "server/persist/saver.hpp"
#include "server/replay/recorder.hpp"

namespace patina {

class HostedWorld {
 public:
  static Result<HostedWorld> open(const Settings& settings, bool manual_clock);

  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] Saver& saver() const { return *saver_; }
  // None if nothing is saved.
  [[nodiscard]] std::optional<Tick> saved_tick() const {
    return archive_->lasts() ? std::optional(saver_->saved_tick()) : std::nullopt;
  }
  // Before the first tick. That file of the data folder is put back whenever the save is.
  Result<> preserve(const std::string& name) {
    return folder_ ? folder_->preserve(name) : Result<>();
  }
  // Between ticks. It never waits.
  void keep_up(Time now);
  // Waits for the last save, and for the end of the recording.
  Result<> close();

 private:
  HostedWorld() = default;

  std::unique_ptr<DataFolder> folder_;
  std::unique_ptr<Archive> archive_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Saver> saver_;
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace patina
