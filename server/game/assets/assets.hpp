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
  bool tolerates_faults = false;
};

// A path as it is typed in a pack.
struct PackPath {
  const Pack& pack;
  std::string typed;
};

// That of the text, in the pack where it is written.
PackPath path_in(const Setup& setup, const Reader& reader);

// Lists the file in the catalog, unless it is there.
Result<AssetId> add_asset(Setup& setup, const PackPath& path);
const std::string& bytes_of(const Setup& setup, AssetId id);

std::optional<AssetId> read_sound_file(Setup& setup, const Reader& reader);

}  // namespace patina
