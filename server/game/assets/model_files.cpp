#include "server/game/assets/model_files.hpp"

#include <algorithm>
#include <set>

#include "common/models/model_file.hpp"
#include "proto/catalog/parts.hpp"

namespace patina {
namespace {

// Without their pixels, by a hash of their encoded bytes.
using Pictures = std::map<std::size_t, std::shared_ptr<const Picture>>;

struct Trial {
  std::map<std::string, AssetHash> neighbours{};  // By their paths from the model's folder.
  std::size_t bytes = 0;
  std::size_t surfaces = 0;
  Pictures pictures{};
};

using Trials = std::map<std::pair<AssetHash, ModelSelection>, Trial>;

// A resource.
struct TriedFiles {
  Trials trials{};
  Trials earlier{};
  Pictures pictures{};  // All that are counted in `bytes`.
  std::size_t bytes = 0;
  std::set<std::pair<std::string, ModelSelection>> counted{};
  std::map<std::pair<std::string, std::string>, std::pair<AssetId, Picture>> textures{};
};

Result<AssetId> add_neighbour(Setup& setup, const PackPath& model, const std::string& path) {
  std::string slashed = model.typed;
  std::ranges::replace(slashed, '\\', '/');
  return add_asset(setup,
                   {model.pack, (std::filesystem::path(slashed).parent_path() / path).string()});
}

Result<Trial> try_model(Setup& setup, const PackPath& path, AssetId id,
                        const ModelSelection& selection) {
  Trial trial;
  Result<> found;
  const auto file = ModelFile::open(bytes_of(setup, id), [&](const std::string& other) {
    const auto neighbour = add_neighbour(setup, path, other);
    if (!neighbour && found) found = tl::unexpected(neighbour.error());
    if (neighbour) trial.neighbours.emplace(other, setup.catalog.assets[raw(*neighbour)].hash);
    return neighbour ? &bytes_of(setup, *neighbour) : nullptr;
  });
  PATINA_TRY(found);
  const auto decode = [&](std::string_view bytes) -> Result<std::shared_ptr<const Picture>> {
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    const Pictures& known = setup.world.resource<TriedFiles>().pictures;
    if (known.contains(hash)) trial.pictures.insert(*known.find(hash));
    if (trial.pictures.contains(hash)) return trial.pictures.at(hash);
    return decode_picture(bytes).map([&](const Picture& picture) {
      return trial.pictures[hash] =
                 std::make_shared<const Picture>(Picture{picture.width, picture.height});
    });
  };
  const auto model =
      file.and_then([&](const ModelFile& opened) { return opened.import(selection, decode); });
  if (!model) return fail("the file '{}' {}", path.typed, model.error());
  trial.bytes = model->bytes();
  trial.surfaces = model->surfaces.size();
  return trial;
}

bool still_holds(Setup& setup, const PackPath& path, const Trial& trial) {
  return std::ranges::all_of(trial.neighbours, [&](const auto& entry) {
    const auto id = add_neighbour(setup, path, entry.first);
    return id && setup.catalog.assets[raw(*id)].hash == entry.second;
  });
}

Result<> count_bytes(TriedFiles& files, std::size_t bytes) {
  files.bytes += bytes;
  if (files.bytes <= ImportedModel::max_total_bytes) return {};
  return fail(
      "models and textures may take {} MiB of a client's memory: make some textures smaller",
      ImportedModel::max_total_bytes >> 20U);
}

Result<const Trial*> add_trial(Setup& setup, const PackPath& path, AssetId id,
                               const ModelSelection& selection) {
  auto& files = setup.world.write_resource<TriedFiles>();
  const Asset asset = setup.catalog.assets[raw(id)];
  const std::pair key{asset.hash, selection};
  files.trials.insert(files.earlier.extract(key));
  if (!files.trials.contains(key) || !still_holds(setup, path, files.trials.at(key))) {
    auto trial = try_model(setup, path, id, selection);
    PATINA_TRY(trial);
    files.trials.insert_or_assign(key, std::move(*trial));
  }
  const Trial& trial = files.trials.at(key);
  std::size_t bytes = files.counted.emplace(asset.name, selection).second ? trial.bytes : 0;
  for (const auto& entry : trial.pictures) {
    if (files.pictures.insert(entry).second) bytes += entry.second->bytes();
  }
  PATINA_TRY(count_bytes(files, bytes));
  return &trial;
}

// With the picture's size.
Result<std::pair<AssetId, Picture>> add_picture(Setup& setup, const PackPath& path) {
  auto& known = setup.world.write_resource<TriedFiles>().textures;
  const std::pair key{path.pack.name, path.typed};
  if (known.contains(key)) return known.at(key);
  const auto id = add_asset(setup, path);
  PATINA_TRY(id);
  if (!is_picture(bytes_of(setup, *id)))
    return fail("the file '{}' is not a PNG or JPEG picture", path.typed);
  const auto trial = add_trial(setup, path, *id, {});
  PATINA_TRY(trial);
  return known[key] = {*id, *(*trial)->pictures.begin()->second};
}

}  // namespace

Result<> add_model_file(Setup& setup, const PackPath& path, Model& model) {
  const auto id = add_asset(setup, path);
  PATINA_TRY(id);
  model.asset = *id;
  const auto trial = add_trial(setup, path, *id, ModelSelection::of(model));
  if (!setup.world.resource<AssetFiles>().tolerates_faults) PATINA_TRY(trial);
  return {};
}

Result<TileTexture> add_texture(Setup& setup, const PackPath& path, TileTexture part) {
  const auto added = add_picture(setup, path);
  PATINA_TRY(added);
  const auto& [id, picture] = *added;
  part.asset = id;
  if (part.width == 0 || part.height == 0)
    part = {id, 0, 0, picture.width, picture.height, part.transparent};
  if (part.x + part.width > picture.width || part.y + part.height > picture.height) {
    return fail("it lies outside the picture '{}', which is {} x {} pixels", path.typed,
                picture.width, picture.height);
  }
  const std::size_t bytes = Picture{part.width, part.height}.bytes();
  if (part.transparent || bytes < picture.bytes())
    PATINA_TRY(count_bytes(setup.world.write_resource<TriedFiles>(), bytes));
  return part;
}

Result<> check_look_parts(const World& world) {
  const auto& catalog = world.resource<Catalog>();
  const Trials& trials = world.resource<TriedFiles>().trials;
  PartCount count(catalog);
  for (std::size_t number = 0; number < catalog.models.size(); ++number) {
    const Model& model = catalog.models[number];
    if (!model.asset) continue;
    const auto trial =
        trials.find({catalog.assets[raw(*model.asset)].hash, ModelSelection::of(model)});
    if (trial != trials.end())
      count.add_surfaces(static_cast<ModelId>(number), trial->second.surfaces);
  }
  if (count.fits()) return {};
  return fail("the packs' looks have over {} parts together: join objects, or use fewer materials",
              max_look_parts);
}

void tolerate_faulty_files(Setup& setup) {
  setup.world.write_resource<AssetFiles>().tolerates_faults = true;
}

void add_assets(Setup& setup, const World* earlier) {
  setup.world.add_resource<AssetFiles>();
  auto& files = setup.world.add_resource<TriedFiles>();
  if (earlier != nullptr) files.earlier = earlier->resource<TriedFiles>().trials;
}

}  // namespace patina
