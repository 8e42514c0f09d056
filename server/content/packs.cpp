#include "server/content/packs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "common/random.hpp"
#include "common/text.hpp"
#include "server/content/problems.hpp"
#include "server/content/reader.hpp"
#include "server/content/shipped_files.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_needs = 256;
constexpr std::size_t max_sections = 16;
constexpr std::array used_kinds{".toml", ".lua",  ".gltf", ".glb", ".bin", ".png",
                                ".jpg",  ".jpeg", ".wav",  ".ogg", ".tmx", ".tmj",
                                ".tsx",  ".tsj",  ".tx",   ".tj",  ".json"};

struct Found {
  Pack pack;
  std::string requires_at;  // FILE:LINE
};

bool is_manifest(const fs::path& file) {
  return lower_case(file.filename().string()) == "pack.toml";
}

std::optional<fs::path> manifest_in(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (is_manifest(entry->path())) return entry->path();
  }
  return std::nullopt;
}

// All but the hidden ones, and those of packs inside it.
Result<std::vector<fs::path>> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, error);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code ignored;
    // Editors and archivers leave hidden files. A folder with a manifest is a pack of its own.
    if (path.filename().string().starts_with('.') ||
        (entry->is_directory(ignored) && manifest_in(path))) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored)) {
      files.push_back(path);
    }
    if (files.size() > Pack::max_files)
      return fail("{}: a pack may have {} files", folder.string(), Pack::max_files);
  }
  if (error) return fail("{}: cannot be read: {}", folder.string(), error.message());
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> read_ids(const Reader& list, std::size_t max_length) {
  std::vector<std::string> ids;
  for (const Reader& id : list.list(max_length)) {
    ids.push_back(lower_case(id.text()));
    if (const auto valid = check_id(ids.back()); !valid) id.reject(valid.error());
  }
  return ids;
}

Result<Found> read_pack(const fs::path& manifest) {
  const auto node = read_toml(manifest, "");
  PATINA_TRY(node);
  Problems problems;
  const Reader reader(*node, "", problems);
  Pack pack{lower_case(reader["name"].text()), manifest.parent_path(), manifest};
  if (const auto valid = check_id(pack.name); !valid && reader["name"]) {
    reader["name"].reject(valid.error());
  }
  pack.needs = read_ids(reader["requires"], max_needs);
  pack.sections = read_ids(reader["sections"], max_sections);
  for (const char* note : {"description", "version"}) std::ignore = reader[note].text("");
  // Its keys are read with the content.
  pack.is_game = reader["game"] && reader["game"].take_whole() != nullptr;
  reader.reject_unread_keys();
  PATINA_TRY(problems.verdict());

  const auto files = files_in(pack.folder);
  PATINA_TRY(files);
  for (const fs::path& file : *files) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".toml" && !is_manifest(file)) pack.files.push_back(file);
    if (extension == ".lua") pack.scripts.push_back(file);
  }
  const Node* needs = node->find("requires");
  return Found{pack, fmt::format("{}:{}", node->origin.source->file,
                                 needs != nullptr ? needs->origin.line : 1)};
}

bool builds_on(const Pack& pack, const Pack& other, const std::vector<Pack>& packs) {
  std::set<std::string> needs(pack.needs.begin(), pack.needs.end());
  for (const Pack& earlier : packs | std::views::reverse) {
    if (needs.contains(earlier.name)) needs.insert(earlier.needs.begin(), earlier.needs.end());
  }
  return needs.contains(other.name);
}

bool is_default_game(const Pack& pack) { return pack.name == default_game_pack; }

bool is_other_game(const Pack& pack) { return pack.is_game && !is_default_game(pack); }

class LoadOrder {
 public:
  explicit LoadOrder(fs::path shipped) : shipped_(std::move(shipped)) {}

  Result<> offer(const fs::path& manifest, bool asked_for = false) {
    auto found = read_pack(manifest);
    PATINA_TRY(found);
    found->pack.asked_for = asked_for;
    Found* twin = named(found->pack.name);
    if (twin == nullptr) {
      offered_.push_back(std::move(*found));
      return {};
    }
    std::error_code ignored;
    if (fs::equivalent(twin->pack.folder, found->pack.folder, ignored)) {
      twin->pack.asked_for = twin->pack.asked_for || asked_for;
      return {};
    }
    return fail("{}:1: the pack in {} is also named '{}'", manifest.string(),
                twin->pack.folder.string(), found->pack.name);
  }

  Result<std::vector<Pack>> finish() {
    // Once, to find all that is required, and so which game this is.
    for (const Found& found : std::vector(offered_)) {
      if (found.pack.asked_for) PATINA_TRY(place(found));
    }
    const std::vector<Pack> wanted = std::exchange(placed_, {});
    if (std::ranges::any_of(wanted, is_default_game) ||
        std::ranges::none_of(wanted, is_other_game)) {
      if (named(default_game_pack) == nullptr)
        return fail("the {} pack is missing from {}", default_game_pack, shipped_.string());
      PATINA_TRY(place(Found(*named(default_game_pack))));
    }
    const Pack* game = nullptr;
    for (const Pack& pack : wanted | std::views::filter(is_other_game)) {
      if (game != nullptr && !builds_on(pack, *game, wanted)) {
        return fail("{}:1: game: '{}' and '{}' are both games, and neither requires the other",
                    pack.manifest.string(), game->name, pack.name);
      }
      game = &pack;
    }
    if (game != nullptr) PATINA_TRY(place(Found(*named(game->name))));
    for (const Pack& pack : wanted) PATINA_TRY(place(Found(*named(pack.name))));
    return placed_;
  }

 private:
  Found* named(const std::string& name) {
    const auto found =
        std::ranges::find_if(offered_, [&](const Found& other) { return other.pack.name == name; });
    return found != offered_.end() ? &*found : nullptr;
  }

  Result<> place(const Found& found) {
    const Pack& pack = found.pack;
    if (std::ranges::find(placed_, pack.name, &Pack::name) != placed_.end()) return {};
    if (std::ranges::find(path_, pack.name) != path_.end()) {
      return fail("{}: requires: packs require each other in a cycle: {} -> {}", found.requires_at,
                  fmt::join(path_, " -> "), pack.name);
    }
    path_.push_back(pack.name);
    for (const std::string& need : pack.needs) {
      for (const fs::path& folder : {pack.folder / "..", shipped_}) {
        if (named(need) != nullptr) break;
        if (const auto manifest = manifest_in(folder / need)) PATINA_TRY(offer(*manifest));
      }
      if (named(need) == nullptr) {
        return fail("{}: requires: the pack '{}' was not found: give its folder with --pack",
                    found.requires_at, need);
      }
      PATINA_TRY(place(Found(*named(need))));
    }
    path_.pop_back();
    placed_.push_back(pack);
    return {};
  }

  fs::path shipped_;
  std::vector<Found> offered_;
  std::vector<Pack> placed_;
  std::vector<std::string> path_;
};

}  // namespace

Result<std::vector<Pack>> find_packs(const std::vector<std::string>& asked_for,
                                     const fs::path& shipped) {
  const fs::path folder = shipped.empty() ? shipped_folder("packs") : shipped;
  LoadOrder order(folder);
  if (const auto usual = manifest_in(folder / default_game_pack)) PATINA_TRY(order.offer(*usual));
  for (const std::string& name : asked_for) {
    auto manifest = manifest_in(name);
    if (!manifest && check_id(name)) manifest = manifest_in(folder / lower_case(name));
    if (!manifest) {
      return fail("no pack '{}': it is not a folder with a pack.toml, nor one of the packs in {}",
                  printable(name), folder.string());
    }
    PATINA_TRY(order.offer(*manifest, true));
  }
  return order.finish();
}

std::vector<const Pack*> game_lineage(const std::vector<Pack>& packs) {
  const Pack* game = &packs.front();
  for (const Pack& pack : packs | std::views::filter(is_other_game)) game = &pack;
  std::vector<const Pack*> lineage;
  for (const Pack& pack : packs) {
    if (&pack == game || (pack.is_game && builds_on(*game, pack, packs))) lineage.push_back(&pack);
  }
  return lineage;
}

std::uint64_t fingerprint(const std::vector<Pack>& packs) {
  std::uint64_t hash = 0;
  for (const Pack& pack : packs) {
    for (const fs::path& file : files_in(pack.folder).value_or(std::vector<fs::path>())) {
      if (std::ranges::count(used_kinds, lower_case(file.extension().string())) == 0) continue;
      std::error_code ignored;
      const auto written = fs::last_write_time(file, ignored).time_since_epoch().count();
      hash = mix(mix(mix(hash, file.native()), static_cast<std::uint64_t>(written)),
                 fs::file_size(file, ignored));
    }
  }
  return hash;
}

}  // namespace patina
