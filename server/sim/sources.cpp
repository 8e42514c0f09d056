#include "server/sim/sources.hpp"

#include "server/content/files.hpp"
#include "server/game/assets/assets.hpp"
#include "server/game/maps/read_layout.hpp"

namespace patina {

Result<Sources> gather_sources(const std::vector<Pack>& packs, const World& world) {
  Sources sources;
  for (const Pack& pack : packs) {
    sources.packs.push_back(pack.name);
    for (const auto& files : {std::vector{pack.manifest}, pack.files, pack.scripts}) {
      for (const std::filesystem::path& file : files) {
        auto bytes = read_bytes(file);
        if (!bytes) return fail("{}:1: the file {}", file.string(), bytes.error());
        const std::string path = pack.name + "/" + file.lexically_relative(pack.folder).string();
        sources.digest = mix(mix(sources.digest, path), *bytes);
        sources.files.emplace(path, std::make_shared<const std::string>(std::move(*bytes)));
      }
    }
  }
  for (const auto& [path, bytes] : world.resource<MapSources>().files) {
    sources.digest = mix(mix(sources.digest, path), *bytes);
    sources.files.emplace(path, bytes);
  }
  for (const Asset& asset : world.resource<Catalog>().assets)
    sources.files.emplace(asset.name, world.resource<AssetFiles>().by_hash.at(asset.hash));
  return sources;
}

}  // namespace patina
