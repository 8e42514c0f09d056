// The files that content names, held for clients to fetch.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/game/setup.hpp"

namespace patina {

// A resource. A download that is under way keeps its file through a reload.
struct AssetFiles {
  std::map<AssetHash, std::shared_ptr<const std::string>> by_hash;
};

enum class AssetKind : std::uint8_t { model, sound };

// Reads the file that the text names, from the pack where that is written, with any files that it
// names in turn.
std::optional<AssetId> read_asset(Setup& setup, const Reader& reader, AssetKind kind);

}  // namespace patina
