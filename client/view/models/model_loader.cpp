#include "client/view/models/model_loader.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <utility>

#include "common/text.hpp"

namespace patina {
namespace {

template <class Map, class Key>
std::optional<typename Map::mapped_type> look_up(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found != map.end() ? std::optional(found->second) : std::nullopt;
}

std::string name_beside(const std::string& model, std::string path) {
  std::ranges::replace(path, '\\', '/');
  return lower_case(
      (std::filesystem::path(model).parent_path() / path).lexically_normal().string());
}

}  // namespace

// All that one file gives. The worker has it to itself until it is done.
struct ModelLoader::Job {
  std::string name{};
  AssetHash hash{};
  std::shared_ptr<const Assets::Files> files{};
  std::shared_ptr<const Hashes> hashes{};
  std::map<ModelSelection, Result<std::shared_ptr<const ImportedModel>>> results{};
  std::map<std::string, std::optional<AssetHash>> neighbours{};
  std::optional<AssetHash> missing{};
  std::atomic<bool> is_done = false;
};

// Shares pictures between models, and bounds the memory of all that is still in use.
class ModelLoader::Importer {
 public:
  // It gives up once nothing else holds the job.
  void run(const std::shared_ptr<Job>& held) {
    Job& job = *held;
    const auto file = ModelFile::open(
        *job.files->at(job.hash), [&](const std::string& path) -> const std::string* {
          const std::string name = name_beside(job.name, path);
          const auto hash = job.neighbours[name] = look_up(*job.hashes, name);
          if (hash && !job.files->contains(*hash)) job.missing = hash;
          return hash && job.files->contains(*hash) ? job.files->at(*hash).get() : nullptr;
        });
    for (auto& entry : job.results) {
      if (job.missing || held.use_count() == 1) break;
      entry.second =
          file.and_then([&](const ModelFile& opened) {
                return opened.import(entry.first, std::bind_front(&Importer::decode, this));
              })
              .and_then([this](ImportedModel model) { return keep(std::move(model)); });
    }
    job.is_done = true;
  }

 private:
  template <class Made>
  Result<std::shared_ptr<const Made>> keep(Made made) {
    std::erase_if(kept_, [](const auto& entry) { return entry.first.expired(); });
    std::size_t total = made.bytes();
    for (const auto& [pointer, bytes] : kept_) total += bytes;
    if (total > ImportedModel::max_total_bytes)
      return fail("would take this game's models over {} MiB",
                  ImportedModel::max_total_bytes >> 20U);
    auto shared = std::make_shared<const Made>(std::move(made));
    kept_.emplace_back(shared, shared->bytes());
    return shared;
  }

  Result<std::shared_ptr<const Picture>> decode(std::string_view bytes) {
    std::erase_if(pictures_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const Picture>& known = pictures_[AssetHash::of(bytes)];
    if (auto picture = known.lock()) return picture;
    auto picture = decode_picture(bytes).and_then(
        [this](Picture decoded) { return keep(std::move(decoded)); });
    if (picture) known = *picture;
    return picture;
  }

  std::map<AssetHash, std::weak_ptr<const Picture>> pictures_;
  std::vector<std::pair<std::weak_ptr<const void>, std::size_t>> kept_;
};

ModelLoader::ModelLoader(const Assets& assets, WorkerThread::Pace pace)
    : assets_(assets), importer_(std::make_shared<Importer>()), worker_(pace) {}

void ModelLoader::follow(const Catalog& catalog) {
  Hashes hashes;
  for (const Asset& asset : catalog.assets) hashes.emplace(lower_case(asset.name), asset.hash);
  hashes_ = std::make_shared<const Hashes>(std::move(hashes));
  auto before = std::exchange(entries_, {});
  std::erase_if(before, [&](const auto& entry) {
    return !entry.second.model ||
           std::ranges::any_of(entry.second.neighbours, [&](const auto& other) {
             return look_up(*hashes_, other.first) != other.second;
           });
  });
  const auto entry_for = [&](AssetId id, ModelSelection selection) {
    const Asset& asset = catalog.assets[raw(id)];
    const Source source{asset.name, asset.hash, std::move(selection)};
    entries_.insert(before.extract(source));
    return &entries_.try_emplace(source, Entry{.awaited = asset.hash}).first->second;
  };
  models_.clear();
  pictures_.clear();
  for (std::size_t number = 0; number < catalog.models.size(); ++number) {
    const Model& model = catalog.models[number];
    if (model.asset)
      models_[static_cast<ModelId>(number)] = entry_for(*model.asset, ModelSelection::of(model));
  }
  for (const TileLook& look : catalog.scenery.tile_looks) {
    for (const auto& texture : {look.top, look.side}) {
      if (texture) pictures_[texture->asset] = entry_for(texture->asset, {});
    }
  }
  unfinished_ = static_cast<std::size_t>(
      std::ranges::count_if(entries_, [](const auto& entry) { return !entry.second.is_done; }));
  plain_parts_ = PartCount(catalog);
  count_parts();
}

void ModelLoader::count_parts() {
  PartCount count = plain_parts_;
  for (const auto& [id, entry] : models_) {
    if (entry->model) count.add_surfaces(id, entry->model->surfaces.size());
  }
  if (!std::exchange(has_too_many_parts_, !count.fits()) && has_too_many_parts_)
    warnings_.push_back(fmt::format("cannot show models of over {} parts", max_look_parts));
}

void ModelLoader::start_jobs() {
  std::vector<std::shared_ptr<Job>> jobs;
  std::shared_ptr<const Assets::Files> files;
  for (auto& [source, entry] : entries_) {
    if (!entry.awaited || assets_.find(*entry.awaited) == nullptr ||
        assets_.find(source.hash) == nullptr)
      continue;
    if (!files) files = std::make_shared<const Assets::Files>(assets_.files());
    if (jobs.empty() || jobs.back()->name != source.name || jobs.back()->hash != source.hash) {
      Job& job = *jobs.emplace_back(std::make_shared<Job>());
      job.name = source.name;
      job.hash = source.hash;
      job.files = files;
      job.hashes = hashes_;
    }
    entry.awaited.reset();
    entry.job = jobs.back();
    entry.job->results.try_emplace(source.selection);
  }
  // One that a new catalog has made needless is dropped.
  for (const std::weak_ptr<Job> wanted : jobs) {
    worker_.post([importer = importer_, wanted] {
      if (const auto job = wanted.lock()) importer->run(job);
    });
  }
}

bool ModelLoader::collect(const Source& source, Entry& entry) {
  if (!entry.job || !entry.job->is_done) return false;
  const std::shared_ptr<Job> job = std::exchange(entry.job, nullptr);
  entry.awaited = job->missing;
  if (job->missing) return false;
  const auto& result = job->results.at(source.selection);
  if (!result)
    warnings_.push_back(fmt::format("cannot show {}: the file {}", source.name, result.error()));
  entry = {.is_done = true, .model = result.value_or(nullptr), .neighbours = job->neighbours};
  --unfinished_;
  return true;
}

bool ModelLoader::update() {
  if (unfinished_ == 0) return false;
  bool has_more = false;
  for (auto& [source, entry] : entries_) has_more = collect(source, entry) || has_more;
  if (has_more) count_parts();
  start_jobs();
  return has_more;
}

void ModelLoader::catch_up() {
  start_jobs();
  worker_.catch_up();
}

const ImportedModel* ModelLoader::find(ModelId id) const {
  const auto entry = look_up(models_, id);
  return entry && !has_too_many_parts_ ? (*entry)->model.get() : nullptr;
}

std::shared_ptr<const Picture> ModelLoader::picture(AssetId id) const {
  const auto entry = look_up(pictures_, id);
  return entry && (*entry)->model ? (*entry)->model->surfaces.front()->material.texture.picture
                                  : nullptr;
}

}  // namespace patina
