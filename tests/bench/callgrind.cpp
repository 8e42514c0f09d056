#include "tests/bench/callgrind.hpp"

#include <algorithm>
#include <fstream>
#include <optional>

#include "tests/process_kit/process.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {
namespace {

constexpr Time callgrind_limit = std::chrono::minutes{30};

std::optional<double> total_in(const std::string& profile) {
  std::ifstream file(profile);
  constexpr std::string_view label = "totals: ";
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(label)) return std::stod(line.substr(label.size()));
  }
  return std::nullopt;
}

}  // namespace

#ifdef PATINA_PLAIN_RELEASE
const bool instructions_are_counted = true;
#else
const bool instructions_are_counted = false;
#endif

Result<CallgrindRun> run_under_callgrind(const std::vector<std::string>& arguments) {
  const TempFolder folder;
  const std::string profile = folder.path() / "profile";
  // jemalloc would otherwise give memory back by the clock. And callgrind counts each byte of a
  // `rep movsb` as an instruction, so long copies are made in the way that short ones are.
  Launch launch{
      {"valgrind", "--tool=callgrind", "--instr-atstart=no", "--collect-atstart=no", "--vgdb=no",
       "--callgrind-out-file=" + profile, std::filesystem::read_symlink("/proc/self/exe")},
      {{"MALLOC_CONF", "dirty_decay_ms:-1"},
       {"GLIBC_TUNABLES", "glibc.cpu.x86_rep_movsb_threshold=0x40000000"}}};
  std::ranges::copy(arguments, std::back_inserter(launch.arguments));
  const Outcome outcome = run(launch, {}, callgrind_limit);
  if (outcome.status != 0) {
    return fail("valgrind, which counts the instructions, is missing or has failed ({}): {}",
                outcome.status, outcome.errors);
  }
  const auto rest = total_in(profile);
  if (!rest) return fail("callgrind wrote no total");
  CallgrindRun counted{{}, *rest, outcome.errors};
  while (const auto dump = total_in(fmt::format("{}.{}", profile, counted.dumps.size() + 1)))
    counted.dumps.push_back(*dump);
  return counted;
}

}  // namespace patina
