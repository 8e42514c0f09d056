#include "server/app/pack_watcher.hpp"

#include <sstream>
#include <utility>

#include <spdlog/spdlog.h>

namespace patina {

void PackWatcher::look(Time now) {
  if (now < next_look_) return;
  next_look_ = now + period;
  const std::uint64_t files = simulation_.fingerprint_of_files();
  if (std::exchange(seen_, files) != files || std::exchange(loaded_, files) == files) return;
  if (const Result<> reloaded = simulation_.reload(); !reloaded) {
    std::istringstream lines(reloaded.error());
    for (std::string line; std::getline(lines, line);) spdlog::error("{}", line);
    spdlog::error("the packs were not reloaded, and the game goes on as it was");
    return;
  }
  for (const std::string& warning : simulation_.warnings()) spdlog::warn("{}", warning);
  spdlog::info("reloaded the packs");
}

}  // namespace patina
