#include "server/game/assets/assets.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/content/files.hpp"

namespace patina {

PackPath path_in(const Setup& setup, const Reader& reader) {
  return {*std::ranges::find(setup.content.packs(), reader.pack(), &Pack::name), reader.text()};
}

Result<AssetId> add_asset(Setup& setup, const PackPath& path) {
  const auto& [pack, typed] = path;
  const auto file = find_file(pack.folder, typed);
  PATINA_TRY(file);
  std::vector<Asset>& assets = setup.catalog.assets;
  const std::string name =
      printable(pack.name + "/" + file->lexically_relative(pack.folder).string());
  const auto known = std::ranges::find(assets, name, &Asset::name);
  if (known != assets.end()) return static_cast<AssetId>(known - assets.begin());
  auto bytes = read_bytes(*file);
  if (!bytes || bytes->empty())
    return fail("the file '{}' {}", typed, bytes ? "is empty" : bytes.error());
  std::size_t total = bytes->size();
  for (const Asset& asset : assets) total += asset.size;
  if (total > Asset::max_total_bytes || assets.size() == Asset::max_count) {
    return fail("the packs may have {} assets, of {} bytes in all", Asset::max_count,
                Asset::max_total_bytes);
  }
  assets.push_back({name, AssetHash::of(*bytes), bytes->size()});
  setup.world.write_resource<AssetFiles>().by_hash.emplace(
      assets.back().hash, std::make_shared<const std::string>(std::move(*bytes)));
  return static_cast<AssetId>(assets.size() - 1);
}

const std::string& bytes_of(const Setup& setup, AssetId id) {
  return *setup.world.resource<AssetFiles>().by_hash.at(setup.catalog.assets[raw(id)].hash);
}

std::optional<AssetId> read_sound_file(Setup& setup, const Reader& reader) {
  if (!reader) return std::nullopt;
  const auto id = add_asset(setup, path_in(setup, reader));
  if (id && (bytes_of(setup, *id).starts_with("RIFF") || bytes_of(setup, *id).starts_with("OggS")))
    return *id;
  reader.reject(id ? fmt::format("the file '{}' is not a WAV or Ogg sound", reader.text())
                   : id.error());
  return std::nullopt;
}

}  // namespace patina
