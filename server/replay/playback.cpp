#include "server/replay/playback.hpp"

#include <cerrno>
#include <cstdlib>

#include <spdlog/spdlog.h>

#include "server/ecs/world.hpp"
#include "server/game/assets/model_files.hpp"
#include "server/replay/rotation.hpp"
#include "server/sim/console/console.hpp"

namespace patina {

namespace fs = std::filesystem;

namespace {

// 0 also if the file cannot be read that far.
std::uint32_t count_earlier_files(const fs::path& file) {
  auto reader = ReplayFileReader::open(file);
  while (reader) {
    const auto chunk = reader->next();
    if (!chunk || !*chunk) break;
    const auto entries = recorded::decode_chunk(**chunk);
    if (!entries) break;
    for (const recorded::Entry& entry : *entries) {
      if (const auto* start = std::get_if<recorded::Start>(&entry)) return start->earlier_files;
    }
  }
  return 0;
}

}  // namespace

Result<> with_playback(const fs::path& file, const SimOptions& options,
                       const std::function<Result<>(Playback&)>& use) {
  const auto on_open = [&](const std::unique_ptr<Playback>& playback) { return use(*playback); };
  Result<> outcome = Playback::open(file, options).and_then(on_open);
  const std::uint32_t count = outcome ? 0 : count_earlier_files(file);
  if (count == 0) return outcome;
  const std::vector<fs::path> earlier = files_before(file, count);
  if (earlier.empty() || count_earlier_files(earlier.front()) != 0) {
    return fail(
        "{}. It began from a snapshot, which lacks what mods keep in Lua variables; for those, the "
        "{} earlier files of its session must be beside it",
        outcome.error(), count);
  }
  spdlog::info("from its own snapshot, {}; replaying from the start of its session",
               outcome.error());
  return Playback::open_after(earlier, file, options).and_then(on_open);
}

Result<std::unique_ptr<Playback>> Playback::open(const fs::path& file, SimOptions options) {
  auto reader = ReplayFileReader::open(file);
  PATINA_TRY(reader);
  std::error_code error;
  std::string folder = fs::absolute(fs::temp_directory_path(error) / "patina-replay-XXXXXX", error);
  if (mkdtemp(folder.data()) == nullptr)
    return fail("cannot make {}: {}", folder, std::generic_category().message(errno));
  std::unique_ptr<Playback> playback(new Playback(std::move(*reader), folder, std::move(options)));
  PATINA_TRY(playback->run_to_start());
  return playback;
}

Result<std::unique_ptr<Playback>> Playback::open_after(std::span<const fs::path> earlier,
                                                       const fs::path& file, SimOptions options) {
  auto playback = open(earlier.front(), std::move(options));
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    const Result<> ran = playback.and_then([](const auto& opened) { return opened->run(); });
    if (!ran) return fail("in {}, {}", earlier[at].string(), ran.error());
    PATINA_TRY((*playback)->go_on_with(at + 1 < earlier.size() ? earlier[at + 1] : file));
  }
  return playback;
}

Result<> Playback::run_to_start() {
  while (!has_started_) {
    const auto has_more = fill();
    PATINA_TRY(has_more);
    if (!*has_more) return fail("it is cut off before its start");
    PATINA_TRY(apply_next());
  }
  return {};
}

Result<> Playback::go_on_with(const fs::path& file) {
  auto reader = ReplayFileReader::open(file);
  PATINA_TRY(reader);
  reader_ = std::move(*reader);
  has_started_ = is_whole_ = false;
  ticks_ = 0;
  return run_to_start();
}

Playback::Playback(ReplayFileReader reader, fs::path folder, SimOptions options)
    : reader_(std::move(reader)),
      folder_(std::move(folder)),
      options_{.threads = options.threads,
               .shipped_packs = folder_,
               .features = std::move(options.features)} {}

Playback::~Playback() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Result<bool> Playback::fill() {
  while (entries_.empty()) {
    const auto chunk = reader_.next();
    PATINA_TRY(chunk);
    if (!*chunk) return false;
    auto entries = recorded::decode_chunk(**chunk);
    PATINA_TRY(entries);
    std::ranges::move(*entries, std::back_inserter(entries_));
  }
  return true;
}

Result<> Playback::apply_next() {
  recorded::Entry entry = std::move(entries_.front());
  entries_.pop_front();
  const bool opens =
      std::holds_alternative<SavedWorld>(entry) || std::holds_alternative<recorded::Start>(entry);
  const bool is_of_packs = std::holds_alternative<recorded::File>(entry) ||
                           std::holds_alternative<recorded::Packs>(entry);
  if (!is_of_packs && opens == has_started_) return fail("its entries are out of order");
  return std::visit([this](auto& body) { return apply(body); }, entry);
}

Result<bool> Playback::prepare() {
  while (true) {
    const auto has_more = fill();
    if (!has_more)
      return fail("after tick {}, {}", raw(simulation_->world().now() - 1), has_more.error());
    if (!*has_more || std::holds_alternative<recorded::Step>(entries_.front())) return *has_more;
    PATINA_TRY(apply_next());
  }
}

Result<> Playback::step() { return apply_next(); }

Result<> Playback::run() {
  while (true) {
    const auto has_more = prepare();
    PATINA_TRY(has_more);
    if (!*has_more) return {};
    PATINA_TRY(step());
  }
}

Result<> Playback::compare(std::uint64_t hash, std::string_view moment) const {
  const World& world = simulation_->world();
  if (world.hash() == hash) return {};
  return fail("{}tick {} differs: its hash was {:016x}, and is now {:016x}{}", moment,
              raw(world.now() - 1), hash, world.hash(),
              reader_.format() < replay_format
                  ? ". An earlier release recorded it, and CHANGELOG.md lists the rules that have "
                    "been corrected since"
                  : "");
}

Result<> Playback::apply(recorded::File& file) {
  std::error_code ignored;
  fs::create_directories((folder_ / file.path).parent_path(), ignored);
  std::ofstream stream(folder_ / file.path, std::ios::binary);
  if (!(stream << file.contents << std::flush))
    return fail("cannot unpack its packs into {}", folder_.string());
  paths_.insert(std::move(file.path));
  return {};
}

Result<> Playback::apply(recorded::Packs& packs) {
  const std::set<std::string> wanted(packs.paths.begin(), packs.paths.end());
  std::erase_if(paths_, [&](const std::string& path) {
    std::error_code ignored;
    return !wanted.contains(path) && fs::remove(folder_ / path, ignored);
  });
  options_.packs.clear();
  for (const std::string& name : packs.names) options_.packs.push_back(folder_ / name);
  if (!has_started_) return {};
  return simulation_->reload(options_.packs).map_error([this](const std::string& why) {
    return fmt::format("the reload after tick {} now fails: {}",
                       raw(simulation_->world().now() - 1), why);
  });
}

Result<> Playback::apply(SavedWorld& piece) {
  if (!saved_) saved_.emplace();
  saved_->heading += piece.heading;
  saved_->schema += piece.schema;
  saved_->orphans += piece.orphans;
  std::ranges::move(piece.entities, std::back_inserter(saved_->entities));
  return {};
}

Result<> Playback::apply(recorded::Start& start) {
  options_.map = start.map;
  options_.seed = start.seed;
  options_.rate = start.rate;
  if (!simulation_) {
    options_.features.emplace_back(tolerate_faulty_files);
    auto simulation = saved_ && start.earlier_files > 0
                          ? Simulation::from_snapshot(options_, *saved_)
                          : Simulation::create(options_, saved_ ? &*saved_ : nullptr);
    PATINA_TRY(simulation);
    simulation_ = std::move(*simulation);
    simulation_->console().stop_screening();
  }
  has_started_ = true;
  saved_.reset();
  return compare(start.hash, "the start after ");
}

Result<> Playback::apply(recorded::Step& step) {
  simulation_->step(step.input);
  ++ticks_;
  return compare(step.hash, "");
}

Result<> Playback::apply(recorded::Command& command) {
  simulation_->command(command.line);
  return {};
}

Result<> Playback::apply(ClusterInput& input) {
  simulation_->apply(input);
  return {};
}

Result<> Playback::apply(recorded::End& end) {
  is_whole_ = true;
  return compare(end.hash, "the end after ");
}

}  // namespace patina
