#include "server/replay/recorder.hpp"

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/game/maps/maps.hpp"
#include "server/replay/replay_file.hpp"
#include "server/sim/saving/capture.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t full_chunk_bytes = std::size_t{1024} * 1024;
constexpr std::size_t rows_per_chunk = 16384;

SavedWorld encode_snapshot(Capture& snapshot) {
  WorldChanges whole = snapshot.encode();
  SavedWorld saved{std::move(whole.heading), std::move(*whole.schema), std::move(*whole.orphans)};
  saved.entities.reserve(whole.entities.size());
  for (auto& [place, bytes] : whole.entities) saved.entities.push_back(std::move(bytes));
  return saved;
}

}  // namespace

Result<std::unique_ptr<Recorder>> Recorder::start(const fs::path& file, Simulation& simulation,
                                                  const SavedWorld* saved, RotationLimits limits) {
  std::unique_ptr<Recorder> recorder(new Recorder(file, limits, simulation));
  if (const Result<> opened = recorder->file_.open_next(); !opened)
    return fail("cannot record to {}: {}", file.string(), opened.error());
  if (saved != nullptr) recorder->write_saved(*saved);
  recorder->add_start();
  PATINA_TRY(recorder->wait_until_written());
  recorder->may_wait_ = simulation.options().manual_clock;
  simulation.set_onlooker(
      {std::bind_front(&Recorder::add_step, recorder.get()),
       [self = recorder.get()](std::string_view line) {
         self->add(recorded::Command{std::string(line)});
       },
       std::bind_front(&Recorder::add_packs, recorder.get()),
       [self = recorder.get()](const ClusterInput& input) { self->add(input); }});
  return recorder;
}

Recorder::Recorder(const fs::path& name, RotationLimits limits, Simulation& simulation)
    : name_(name), simulation_(simulation), file_(name, limits) {}

Recorder::~Recorder() { simulation_.set_onlooker({}); }

void Recorder::add(const recorded::Entry& entry) {
  if (failed_ || overrun_) return;
  recorded::append(entry, chunk_);
  if (chunk_.size() >= full_chunk_bytes) end_chunk();
}

void Recorder::add_packs() {
  const Sources earlier = std::exchange(sources_, simulation_.sources());
  recorded::Packs packs{sources_.packs};
  for (const auto& [path, bytes] : sources_.files) {
    packs.paths.push_back(path);
    const auto known = earlier.files.find(path);
    if (known == earlier.files.end() || *known->second != *bytes) add(recorded::File{path, *bytes});
  }
  add(packs);
}

void Recorder::add_start() {
  sources_ = {};
  add_packs();
  const World& world = simulation_.world();
  add(recorded::Start{world.resource<OpenMap>().name, world.seed(), world.rate(), world.hash(),
                      earlier_files_});
  end_chunk();
  worker_.post([this] { file_.end_preamble(); });
}

void Recorder::add_step(const TickInput& input) {
  if (failed_ || overrun_) return;
  add(recorded::Step{input, simulation_.world().hash()});
  if (finished_files_ > earlier_files_) rotate();
}

void Recorder::rotate() {
  add(recorded::End{simulation_.world().hash()});
  end_chunk();
  ++earlier_files_;
  const auto snapshot = std::make_shared<Capture>(simulation_.snapshot());
  snapshot->copy_rows();
  worker_.post([this, snapshot] {
    if (failed_) return;
    if (const Result<> opened = file_.open_next(); !opened) return give_up(opened.error());
    write_saved(encode_snapshot(*snapshot));
  });
  add_start();
}

void Recorder::write_saved(const SavedWorld& saved) {
  const auto write_piece = [this](const SavedWorld& piece) {
    std::string chunk;
    recorded::append(piece, chunk);
    write_chunk(chunk);
  };
  write_piece({saved.heading, saved.schema, saved.orphans});
  for (std::span rows = saved.entities; !rows.empty();) {
    const auto some = rows.first(std::min(rows.size(), rows_per_chunk));
    write_piece({.entities = {some.begin(), some.end()}});
    rows = rows.subspan(some.size());
  }
}

void Recorder::keep_up(Time now) {
  if (now < due_) return;
  due_ = now + period;
  end_chunk();
}

void Recorder::end_chunk() {
  if (chunk_.empty()) return;
  if (may_wait_) worker_.catch_up();
  overrun_ = unwritten_bytes_ > max_unwritten_bytes;
  unwritten_bytes_ += chunk_.size();
  worker_.post(
      [this, chunk = std::exchange(chunk_, {}), is_last = overrun_, number = earlier_files_ + 1] {
        write_chunk(chunk);
        unwritten_bytes_ -= chunk.size();
        if (is_last) give_up("the disk is too slow");
        if (file_.needs_next()) finished_files_ = number;
      });
}

void Recorder::write_chunk(std::string_view chunk) {
  if (failed_) return;
  if (const Result<> written = file_.write(frame_chunk(chunk)); !written) give_up(written.error());
}

void Recorder::give_up(const std::string& why) {
  if (failed_) return;
  error_ = fmt::format("cannot record to {}: {}", name_.string(), why);
  failed_ = true;
  spdlog::error("{}; the recording ends here", printable(error_));
}

Result<> Recorder::wait_until_written() {
  end_chunk();
  worker_.catch_up();
  if (failed_) return tl::unexpected(error_);
  return {};
}

Result<> Recorder::finish() {
  add(recorded::End{simulation_.world().hash()});
  return wait_until_written();
}

}  // namespace patina
