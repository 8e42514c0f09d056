#include "server/app/offline.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/text.hpp"
#include "server/app/line_reader.hpp"

namespace patina {
namespace {

Result<> print_line(std::string text) {
  if (!text.ends_with('\n')) text += '\n';
  if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return {};
  return fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

}  // namespace

Result<> simulate(const Settings& settings) {
  constexpr std::size_t max_quoted_bytes = 100;
  SimOptions options = settings.sim;
  options.manual_clock = true;
  const auto simulation = Simulation::create(options);
  PATINA_TRY(simulation);
  for (const std::string& warning : (*simulation)->warnings()) spdlog::warn("{}", warning);

  std::size_t failures = 0;
  std::string first_failure;
  LineReader commands(STDIN_FILENO, Simulation::max_command_bytes);
  while (const auto line = commands.next()) {
    const auto answer = (*simulation)->command(*line);
    if (!answer) continue;
    PATINA_TRY(print_line(answer->json));
    if (!answer->ok && failures++ == 0)
      first_failure = printable(truncated(*line, max_quoted_bytes));
  }
  if (failures == 0) return {};
  return fail("{} of the commands failed; the first was: {}", failures, first_failure);
}

Result<> check_packs(const Settings& settings) {
  return Simulation::check(settings.sim.packs).and_then(print_line);
}

}  // namespace patina
