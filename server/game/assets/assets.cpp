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
  // The first packet of an Ogg stream has a page to itself, and names the codec.
  constexpr std::size_t first_packet_at = 28;
  if (!reader) return std::nullopt;
  const auto id = add_asset(setup, path_in(setup, reader));
  if (!id) {
    reader.reject(id.error());
    return std::nullopt;
  }
  const std::string& bytes = bytes_of(setup, *id);
  const bool is_playable = bytes.find("\x01vorbis", first_packet_at) == first_packet_at ||
                           setup.world.resource<AssetFiles>().tolerates_faults;
  if (bytes.starts_with("RIFF") || (bytes.starts_with("OggS") && is_playable)) return *id;
  reader.reject(fmt::format("the file '{}' is not a WAV or Ogg Vorbis sound", reader.text()));
  return std::nullopt;
}

}  // namespace patina
