// The files that a world was set up from, as they were then.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/result.hpp"

namespace patina {

class World;
struct Pack;

struct Sources {
  std::vector<std::string> packs{};  // In the order in which they load.
  std::map<std::string, std::shared_ptr<const std::string>> files{};  // By PACK/PATH.
  std::uint64_t digest = 0;  // Of all but the assets, which the game never reads.
};

Result<Sources> gather_sources(const std::vector<Pack>& packs, const World& world);

}  // namespace patina
