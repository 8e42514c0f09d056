#include "server/app/start_backups.hpp"

#include <charconv>
#include <filesystem>
#include <map>

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/persist/archive.hpp"
#include "server/sim/saving/loading.hpp"
#include "server/sim/simulation.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = "before-start-";

std::string name_of(std::uint64_t number) { return fmt::format("{}{}", prefix, number); }

// By their numbers. One that an operator has renamed is left alone.
std::map<std::uint32_t, fs::path> find_backups(const fs::path& folder) {
  std::map<std::uint32_t, fs::path> backups;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix)) continue;
    std::uint32_t number = 0;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
    if (name == name_of(number)) backups.emplace(number, entry->path());
  }
  return backups;
}

}  // namespace

Result<> back_up_if_moved(const Simulation& simulation, Archive& archive) {
  if (!simulation.world().resource<LoadReport>().has_moved_things) return {};
  const fs::path folder = archive.folder() / "backups";
  auto earlier = find_backups(folder);
  const fs::path copy =
      folder / name_of(earlier.empty() ? 1 : earlier.rbegin()->first + std::uint64_t{1});
  std::error_code ignored;
  // A start that was killed in the middle of its copy must not stop every later one.
  fs::remove_all(fs::path(copy) += ".unfinished", ignored);
  if (const Result<> copied = archive.back_up_at_start(copy); !copied) {
    return fail(
        "with these packs, things in the saved world must be moved, and that needs a copy of it: "
        "{}. Nothing in the save was changed.",
        copied.error());
  }
  spdlog::warn(
      "with these packs, things in the saved world had to be moved; it is kept as it was in {}",
      printable(copy.string()));
  for (; earlier.size() >= max_start_backups; earlier.erase(earlier.begin()))
    fs::remove_all(earlier.begin()->second, ignored);
  return {};
}

}  // namespace patina
