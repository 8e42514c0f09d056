#include "server/persist/saver.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/text.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/sim/console/console.hpp"
#include "server/sim/saving/capture.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Where it shares a core with the tick, the worker gets a seventh of it, and all that the tick
// leaves.
constexpr int worker_niceness = 8;
constexpr std::uint64_t failures_per_warning = 60;
constexpr const char* nothing_lasts = "nothing is saved: give a folder with --data";

Json to_json(EntityId item, const History& history) {
  const auto rounded = [](float metres) { return std::round(double{metres} * 100) / 100; };
  Json lines = Json::array();
  for (const auto& [tick, action, floor, x, y, by, quantity] : history.lines) {
    lines.push_back({{"tick", raw(tick)},
                     {"what", action_names[raw(action)]},
                     {"by", by},
                     {"x", rounded(x)},
                     {"y", rounded(y)},
                     {"floor", floor}});
    if (quantity > 0) lines.back()["quantity"] = quantity;
  }
  return {
      {"id", raw(item)}, {"type", history.type}, {"lines", lines}, {"left_out", history.left_out}};
}

// Also the id of one that is gone.
Result<EntityId> item_named(const World& world, Words& words) {
  Words same = words;
  auto id = words.entity(world, "ITEM");
  if (id && world.part<Item>(*id) == nullptr) return fail("{} is not an item", raw(*id));
  if (id) return id;
  const auto number = same.whole("ITEM", 1, std::numeric_limits<std::int64_t>::max());
  if (!number) return id;
  words = same;
  return static_cast<EntityId>(*number);
}

}  // namespace

Saver::Saver(Simulation& simulation, Archive& archive, WorkerThread::Pace pace)
    : simulation_(simulation),
      archive_(archive),
      saved_tick_(simulation.world().now() - 1),
      copier_(pace),
      worker_(pace) {
  if (pace == WorkerThread::Pace::own_thread) {
    // On Linux this changes only the calling thread.
    for (WorkerThread* thread : {&copier_, &worker_}) {
      thread->post([] { std::ignore = nice(worker_niceness); });
      thread->catch_up();
    }
  }
  Console& console = simulation.console();
  console.add_slow("save", "answers once the world as it is now is on the disk",
                   std::bind_front(&Saver::save_command, this));
  console.add_slow("backup [DIR]", "saves, and copies the data folder to a new one",
                   std::bind_front(&Saver::backup_command, this));
  console.add_slow("history ITEM", "tells where an item came from, and who has held it",
                   std::bind_front(&Saver::history_command, this));
}

Saver::~Saver() {
  for (const char* command : {"save", "backup", "history"}) simulation_.console().remove(command);
}

void Saver::keep_up(Time now) {
  if (now < due_ || !worker_.idle()) return;
  // A little early, as ticks do not fall exactly on the period.
  due_ = now + period - simulation_.rate().time(1) / 2;
  begin_commit([](const Result<>& /*committed*/) {});
}

Result<> Saver::save() {
  Result<> outcome;
  const auto attempt = [&] {
    begin_commit([&outcome](const Result<>& committed) { outcome = committed; }, true);
    worker_.catch_up();
  };
  attempt();
  if (needs_snapshot_) attempt();
  return outcome;
}

void Saver::save_soon(std::function<void(const Result<>&, Archive&)> on_done) {
  begin_commit([this, on_done = std::move(on_done)](const Result<>& committed) {
    on_done(committed, archive_);
  });
}

void Saver::begin_commit(Sequel on_done, bool caller_waits) {
  auto capture = std::make_shared<Capture>(simulation_.capture(archive_.lasts()));
  const bool is_snapshot = needs_snapshot_.exchange(false);
  if (is_snapshot) {
    LedgerQueue ledger = std::move(capture->ledger);
    *capture = simulation_.snapshot(false);
    capture->ledger = std::move(ledger);
  }
  if (!caller_waits) capture->copy_rows();
  worker_.post([this, capture = std::move(capture), is_snapshot, on_done = std::move(on_done)] {
    on_done(commit(*capture, is_snapshot));
  });
}

Result<> Saver::commit(Capture& capture, bool is_snapshot) {
  unsaved_is_whole_ = unsaved_is_whole_ || is_snapshot;
  unsaved_ledger_.append(std::move(capture.ledger));
  if (const Result<> done = write_unsaved(capture); !done) {
    ++failures_;
    const std::string error =
        fmt::format("cannot save in {}: {}", archive_.folder().string(), done.error());
    if (failures_in_a_row_++ % failures_per_warning == 0 || is_snapshot)
      spdlog::error("{}; nothing after tick {} is saved", printable(error), raw(saved_tick()));
    return tl::unexpected(error);
  }
  if (std::exchange(failures_in_a_row_, 0) > 0)
    spdlog::warn("saving works again, and has caught up");
  saved_tick_ = capture.tick();
  ++commits_;
  return {};
}

// Rows are encoded as they are written. Only after a failure are they all held at once.
Result<> Saver::write_unsaved(Capture& capture) {
  const bool has_earlier_rows = !unsaved_.entities.empty();
  unsaved_.absorb(has_earlier_rows ? capture.encode() : capture.encode_without_rows());
  const RowSource rows =
      has_earlier_rows ? RowSource() : std::bind_front(&Capture::each_row, &capture);
  const bool rewrites = unsaved_is_whole_ && !archive_.check_files();
  Result<> done = rewrites ? archive_.rewrite(unsaved_, unsaved_ledger_, rows)
                           : archive_.commit(unsaved_, unsaved_ledger_, rows);
  if (!done && !has_earlier_rows) unsaved_.absorb(capture.encode());
  // Also if the files went during the commit: `rewrite` takes the ledger from the open ones.
  if (done) {
    unsaved_ = {};
    unsaved_is_whole_ = false;
    std::ignore = std::exchange(unsaved_ledger_, {});  // Assigning would keep its memory.
    rewrites_ += rewrites ? 1 : 0;
  }
  const Result<> in_place = archive_.check_files();
  needs_snapshot_ = !in_place && !unsaved_is_whole_;
  return done ? in_place : done;
}

// A commit that finds the files lost is tried once more, with the whole world.
PendingAnswer Saver::after_commit(std::function<void(const Result<>&, const Promise&)> answer) {
  const auto promise = std::make_shared<std::promise<Answer>>();
  const std::shared_future<Answer> future = promise->get_future();
  const auto must_retry = std::make_shared<std::atomic<bool>>(false);
  const Sequel conclude = [promise, answer = std::move(answer)](const Result<>& committed) {
    answer(committed, promise);
  };
  begin_commit([this, must_retry, conclude](const Result<>& committed) {
    if (!archive_.check_files() && !unsaved_is_whole_) return must_retry->store(true);
    conclude(committed);
  });
  return [this, future, must_retry, conclude](bool wait) -> std::optional<Answer> {
    if (wait) worker_.catch_up();
    if (must_retry->exchange(false)) begin_commit(conclude);
    if (wait) worker_.catch_up();
    if (wait) copier_.catch_up();
    if (wait || future.wait_for(0s) == std::future_status::ready) return future.get();
    return std::nullopt;
  };
}

Result<PendingAnswer> Saver::save_command(Words& words) {
  PATINA_TRY(words.finish());
  if (!archive_.lasts()) return fail(nothing_lasts);
  return after_commit([this](const Result<>& committed, const Promise& promise) {
    promise->set_value(
        to_answer(committed.map([this] { return Json{{"tick", raw(saved_tick())}}; })));
  });
}

// A backup is most wanted when saving fails, so it then takes the last commit.
Result<PendingAnswer> Saver::backup_command(Words& words) {
  if (!archive_.lasts()) return fail(nothing_lasts);
  fs::path folder =
      archive_.folder() / "backups" / fmt::format("tick-{}", raw(simulation_.world().now() - 1));
  if (!words.empty()) folder = words.word("DIR")->text;
  PATINA_TRY(words.finish());
  std::error_code error;
  folder = (fs::absolute(folder, error) / "").lexically_normal().parent_path();
  if (error) return fail("DIR must name a folder");
  return after_commit([this, folder](const Result<>& /*committed*/, const Promise& promise) {
    copier_.post([this, folder, promise, tick = raw(saved_tick())] {
      promise->set_value(to_answer(archive_.back_up(folder).map(
          [&] { return Json{{"folder", folder.string()}, {"tick", tick}}; })));
    });
  });
}

Result<PendingAnswer> Saver::history_command(Words& words) {
  const auto item = item_named(simulation_.world(), words);
  PATINA_TRY(item);
  PATINA_TRY(words.finish());
  return after_commit([this, item = *item](const Result<>& committed, const Promise& promise) {
    promise->set_value(to_answer(committed.and_then([&] { return archive_.history(item); })
                                     .map(std::bind_front(to_json, item))));
  });
}

}  // namespace patina
