// The target `console`: lines for a world with a client in it. After each the audit is clean, and
// one that failed has changed nothing.
#include <algorithm>

#include "common/assert.hpp"
#include "common/text.hpp"
#include "server/ecs/world.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/persist/saver.hpp"
#include "server/sim/console/words.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

// These bound what is slow by design.
constexpr Ticks max_console_ticks = 60;
constexpr double max_draws = 1000;
constexpr int max_reloads = 1;

}  // namespace

void console(std::string_view input) {
  Scenario game(kit());
  game.world().write_resource<Ledger>().open = true;
  const Actor& ada = game.join("ada", {4, 4});
  // It is in memory, so `backup` has nothing to write.
  Archive archive;
  must(archive.read());
  const Saver saver(game.simulation(), archive, WorkerThread::Pace::by_hand);
  Ticks ticks_left = max_console_ticks;
  int reloads = 0;
  while (!input.empty()) {
    const std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));

    Words words =
        Words::split(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0)).value_or(Words());
    const std::string command = words.keyword("").value_or("");
    const double first = words.number("").value_or(0);
    if (command == "roll" && words.number("").value_or(0) > max_draws) continue;
    if (command == "reload" && ++reloads > max_reloads) continue;
    // The server has the clock, so that the client is sent every tick.
    if (command == "step") {
      const auto ticks =
          static_cast<Ticks>(std::clamp(first, 0.0, static_cast<double>(ticks_left)));
      game.step(ticks);
      ticks_left -= ticks;
    }

    const std::uint64_t before = game.world().hash();
    const std::optional<Answer> answer = game.simulation().command(line);
    PATINA_ASSERT(!answer ||
                  (is_utf8(answer->json) && answer->json.find('\n') == std::string::npos));
    if (!answer || !answer->ok) PATINA_ASSERT(game.world().hash() == before);
    if (answer && answer->ok) require_clean_audit(game.world());
  }
  game.step(2);
  require_no_protocol_error(ada);

  // What the console can bring about, a save can hold. It doubles the cost, so only some runs try.
  if (game.world().hash() % 4 != 0) return;
  const SavedWorld saved = save_of(game.simulation());
  const auto loaded = must(Simulation::create(sim_options(kit()), &saved));
  if (!loaded->warnings().empty()) throw std::logic_error(loaded->warnings().front());
}

}  // namespace patina::fuzz
