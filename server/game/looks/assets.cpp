#include "server/game/looks/assets.hpp"

#include <algorithm>
#include <charconv>

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "server/content/files.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

bool starts_with_any(std::string_view bytes, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return bytes.starts_with(mark); });
}

std::string without_escapes(std::string_view uri) {
  std::string plain;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : uri[at];
    if (escaped) at += 2;
  }
  return plain;
}

// The other files that a glTF file names.
Result<std::vector<std::string>> files_named_by(std::string_view bytes) {
  constexpr std::size_t binary_header_bytes = 20;
  if (bytes.starts_with("glTF") && bytes.size() >= binary_header_bytes) {
    std::size_t length = 0;
    for (std::size_t at = 16; at-- > 12;)
      length = length << 8U | static_cast<unsigned char>(bytes[at]);
    bytes = bytes.substr(binary_header_bytes, length);
  }
  const auto json = nlohmann::json::parse(bytes, nullptr, false);
  if (!json.is_object() || !json.contains("meshes"))
    return fail("is not a glTF model, nor a PNG or JPEG picture");
  if (json.contains("extensionsRequired")) {
    // Copying or writing out any other value would recurse as deep as it is nested.
    auto names = nlohmann::json::array();
    for (const auto& name : json["extensionsRequired"]) {
      if (name.is_string()) names.push_back(name);
    }
    return fail("needs the glTF extensions {}: export it without them", names.dump());
  }
  std::vector<std::string> files;
  for (const char* list : {"buffers", "images"}) {
    if (!json.contains(list)) continue;
    for (const auto& entry : json[list]) {
      if (!entry.contains("uri") || !entry["uri"].is_string()) continue;
      const auto& uri = entry["uri"].get_ref<const std::string&>();
      if (!uri.starts_with("data:")) files.push_back(without_escapes(uri));
    }
  }
  return files;
}

Result<AssetId> add_file(Setup& setup, const Pack& pack, const std::string& typed) {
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

Result<AssetId> add_asset(Setup& setup, const Pack& pack, const std::string& typed,
                          AssetKind kind) {
  auto id = add_file(setup, pack, typed);
  PATINA_TRY(id);
  const Asset asset = setup.catalog.assets[raw(*id)];
  const std::string_view bytes = *setup.world.resource<AssetFiles>().by_hash.at(asset.hash);
  if (kind == AssetKind::sound) {
    if (starts_with_any(bytes, {"RIFF", "OggS"})) return id;
    return fail("the file '{}' is not a WAV or Ogg sound", typed);
  }
  if (starts_with_any(bytes, {"\x89PNG", "\xFF\xD8"})) return id;
  const auto others = files_named_by(bytes);
  if (!others) return fail("the file '{}' {}", typed, others.error());
  const fs::path folder = fs::path(asset.name.substr(pack.name.size() + 1)).parent_path();
  for (const std::string& other : *others)
    PATINA_TRY(add_file(setup, pack, (folder / other).string()));
  return id;
}

}  // namespace

std::optional<AssetId> read_asset(Setup& setup, const Reader& reader, AssetKind kind) {
  if (!reader) return std::nullopt;
  const Pack& pack = *std::ranges::find(setup.content.packs(), reader.pack(), &Pack::name);
  const auto id = add_asset(setup, pack, reader.text(), kind);
  if (id) return *id;
  reader.reject(id.error());
  return std::nullopt;
}

}  // namespace patina
