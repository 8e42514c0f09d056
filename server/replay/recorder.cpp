#include "server/replay/recorder.hpp"

#include <cerrno>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "common/text.hpp"
#include "server/game/maps/maps.hpp"
#include "server/replay/tape.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t full_chunk_bytes = std::size_t{1024} * 1024;
constexpr std::size_t rows_per_entry = 4096;

// A recorder locks its file. The lock is the kernel's, so a crash leaves none behind.
bool is_being_recorded(const fs::path& file) {
  const Descriptor probe(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  return probe && flock(probe.number(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

// A server that is restarted after a crash must not wipe the recording of that crash.
Result<> set_aside(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return {};
  if (is_being_recorded(file))
    return fail("another server is recording there; give another file with --record");
  if (fs::is_empty(file, error)) return {};
  fs::path spare;
  for (int number = 1; spare.empty() || fs::exists(spare, error); ++number)
    spare = fmt::format("{}.{}", file.string(), number);
  fs::rename(file, spare, error);
  if (error) return fail("{}", error.message());
  spdlog::info("the earlier {} is now {}", printable(file.string()), printable(spare.string()));
  return {};
}

}  // namespace

Result<std::unique_ptr<Recorder>> Recorder::start(const fs::path& file, Simulation& simulation,
                                                  const SavedWorld* saved) {
  const auto refuse = [&](const std::string& why) {
    return fail("cannot record to {}: {}", file.string(), why);
  };
  if (const Result<> cleared = set_aside(file); !cleared) return refuse(cleared.error());
  Descriptor descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (!descriptor) return refuse(std::generic_category().message(errno));
  flock(descriptor.number(), LOCK_EX | LOCK_NB);

  std::unique_ptr<Recorder> recorder(new Recorder(file, std::move(descriptor), simulation));
  recorder->write(tape_header());
  recorder->add_packs();
  if (saved != nullptr) recorder->add_saved(*saved);
  const World& world = simulation.world();
  recorder->add(
      recorded::Start{world.resource<OpenMap>().name, world.seed(), world.rate(), world.hash()});
  PATINA_TRY(recorder->wait_until_written());
  recorder->may_wait_ = simulation.options().manual_clock;
  return recorder;
}

Recorder::Recorder(fs::path file, Descriptor descriptor, Simulation& simulation)
    : file_(std::move(file)), descriptor_(std::move(descriptor)), simulation_(simulation) {
  simulation.set_onlooker(
      {[this](const TickInput& input) {
         if (!failed_) add(recorded::Step{input, simulation_.world().hash()});
       },
       [this](std::string_view line) { add(recorded::Command{std::string(line)}); },
       [this] { add_packs(); }});
}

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

void Recorder::add_saved(const SavedWorld& saved) {
  add(SavedWorld{saved.heading, saved.legend, saved.kept});
  for (std::span rows = saved.entities; !rows.empty();) {
    const auto some = rows.first(std::min(rows.size(), rows_per_entry));
    add(SavedWorld{.entities = {some.begin(), some.end()}});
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
  if (may_wait_ && unwritten_bytes_ > max_unwritten_bytes / 8) clerk_.catch_up();
  overrun_ = unwritten_bytes_ > max_unwritten_bytes;
  unwritten_bytes_ += chunk_.size();
  clerk_.post([this, chunk = std::exchange(chunk_, {}), is_last = overrun_] {
    write(frame_chunk(chunk));
    unwritten_bytes_ -= chunk.size();
    if (is_last) give_up("the disk is too slow");
  });
}

void Recorder::write(std::string_view bytes) {
  if (!failed_ && !write_all(descriptor_.number(), bytes))
    give_up(std::generic_category().message(errno));
}

void Recorder::give_up(const std::string& why) {
  if (failed_) return;
  error_ = fmt::format("cannot record to {}: {}", file_.string(), why);
  failed_ = true;
  spdlog::error("{}; the recording ends here", printable(error_));
}

Result<> Recorder::wait_until_written() {
  end_chunk();
  clerk_.catch_up();
  if (failed_) return tl::unexpected(error_);
  return {};
}

Result<> Recorder::finish() {
  add(recorded::End{simulation_.world().hash()});
  return wait_until_written();
}

}  // namespace patina
