#include "server/app/hosted_world.hpp"

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/app/start_backups.hpp"
#include "server/ecs/keys.hpp"

namespace patina {
namespace {

// Timers and places would mean something else under another rate, seed or map.
Result<> check_choices(const Settings& settings, const Heading& saved) {
  const auto refuse = [&](std::string_view flag, const auto& value) {
    return fail(
        "the world in {0} was made with {1} {2}: leave {1} out, or give another folder with --data",
        settings.data, flag, value);
  };
  const std::string map = lower_case(settings.sim.map);
  if (settings.chosen.map && map != saved.map && map != without_pack(saved.map))
    return refuse("--map", printable(saved.map));
  if (settings.chosen.seed && settings.sim.seed != saved.seed) return refuse("--seed", saved.seed);
  if (settings.chosen.rate && settings.sim.rate.per_second != saved.rate.per_second)
    return refuse("--tick-rate", saved.rate.per_second);
  return {};
}

}  // namespace

Result<HostedWorld> HostedWorld::open(const Settings& settings, bool manual_clock) {
  HostedWorld hosted;
  ArchiveOptions archive_options;
  if (!settings.data.empty()) {
    auto folder = DataFolder::claim(settings.data);
    PATINA_TRY(folder);
    hosted.folder_ = std::make_unique<DataFolder>(std::move(*folder));
    archive_options.reclaim_folder = std::bind_front(&DataFolder::reclaim, hosted.folder_.get());
  }
  // A transient world's folder has only its admin socket, its key and its bans.
  const bool is_transient = !manual_clock && settings.cluster.is_transient;
  hosted.archive_ =
      std::make_unique<Archive>(is_transient ? "" : settings.data, std::move(archive_options));
  const auto read = hosted.archive_->read();
  PATINA_TRY(read);
  const SavedWorld* saved = *read ? &**read : nullptr;
  if (saved != nullptr) {
    if (const auto heading = decode_heading(saved->heading))
      PATINA_TRY(check_choices(settings, *heading));
  }

  SimOptions options = settings.sim;
  options.manual_clock = manual_clock;
  options.keeps_ledger = true;
  auto simulation = Simulation::create(options, saved);
  PATINA_TRY(simulation);
  if (saved != nullptr) PATINA_TRY(back_up_if_moved(**simulation, *hosted.archive_));
  hosted.simulation_ = std::move(*simulation);
  for (const std::string& warning : hosted.simulation_->warnings()) spdlog::warn("{}", warning);
  if (!settings.record.file.empty()) {
    constexpr std::uint64_t megabyte = std::uint64_t{1024} * 1024;
    auto recorder = Recorder::start(
        settings.record.file, *hosted.simulation_, saved,
        {settings.record.file_megabytes * megabyte, settings.record.total_megabytes * megabyte});
    PATINA_TRY(recorder);
    hosted.recorder_ = std::move(*recorder);
  }

  hosted.saver_ = std::make_unique<Saver>(*hosted.simulation_, *hosted.archive_);
  if (!hosted.archive_->lasts()) return hosted;
  const std::string folder = printable(hosted.folder_->path().string());
  // A world that exists is served even from a full disk, so that an operator can still reach it.
  if (saved != nullptr) {
    spdlog::info("loaded the world at tick {} from {}", raw(hosted.saver_->saved_tick()), folder);
  } else {
    PATINA_TRY(hosted.saver_->save());
    spdlog::info("made a new world in {}", folder);
  }
  return hosted;
}

void HostedWorld::keep_up(Time now) {
  saver_->keep_up(now);
  if (recorder_) recorder_->keep_up(now);
}

Result<> HostedWorld::close() {
  Result<> recorded = recorder_ ? recorder_->finish() : Result<>();
  if (!archive_->lasts()) return recorded;
  PATINA_TRY(saver_->save());
  spdlog::info("saved the world at tick {}", raw(saver_->saved_tick()));
  return recorded;
}

}  // namespace patina
