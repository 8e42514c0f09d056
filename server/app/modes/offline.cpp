#include "server/app/modes/offline.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <unistd.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"
#include "server/app/hosted_world.hpp"
#include "server/app/io/line_reader.hpp"
#include "server/content/character_names.hpp"
#include "server/script/mods.hpp"
#include "server/sim/check.hpp"

namespace patina {
namespace {

// Empty if there is none.
std::string first_mod_error(const Simulation& simulation) {
  for (const ModReport& mod : report_on_mods(simulation.world())) {
    if (!mod.errors.empty()) return mod.errors.front();
  }
  return "";
}

}  // namespace

Result<> print_line(std::string text) {
  if (!text.ends_with('\n')) text += '\n';
  if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return {};
  return fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

Result<> simulate(const Settings& settings) {
  constexpr std::size_t max_quoted_bytes = 100;
  // A reader that goes away must not cost the save.
  std::signal(SIGPIPE, SIG_IGN);
  auto world = HostedWorld::open(settings, true);
  PATINA_TRY(world);

  std::size_t failures = 0;
  std::string first_failure;
  std::string mod_error = first_mod_error(world->simulation());
  Result<> printed;
  LineReader commands(STDIN_FILENO, Simulation::max_command_bytes);
  while (const auto line = commands.next()) {
    const auto answer = world->simulation().command(*line);
    if (!answer) continue;
    // After each command, as a reload clears the mods' errors.
    if (mod_error.empty()) mod_error = first_mod_error(world->simulation());
    world->keep_up(steady_now());
    printed = print_line(answer->json);
    if (!printed) break;
    if (!answer->ok && failures++ == 0)
      first_failure = explain_confusables(truncated(trimmed(*line), max_quoted_bytes));
  }
  PATINA_TRY(world->close());
  PATINA_TRY(printed);
  if (failures > 0)
    return fail("{} of the commands failed; the first was: {}", failures, first_failure);
  if (!mod_error.empty()) return fail("a mod had an error: {}", mod_error);
  return {};
}

Result<> check_packs(const Settings& settings) {
  return check_game({.packs = settings.sim.packs, .features = settings.sim.features})
      .and_then(print_line);
}

}  // namespace patina
