// Imports the catalog's models and tile textures on a thread of its own, as their files arrive.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/assets.hpp"
#include "common/models/model_file.hpp"
#include "common/os/worker_thread.hpp"
#include "proto/catalog/parts.hpp"

namespace patina {

class ModelLoader {
 public:
  // The assets outlive this.
  explicit ModelLoader(const Assets& assets,
                       WorkerThread::Pace pace = WorkerThread::Pace::own_thread);
  ModelLoader(const ModelLoader&) = delete;
  ModelLoader& operator=(const ModelLoader&) = delete;
  // Waits only for the model that is being imported.
  ~ModelLoader() { entries_.clear(); }

  // For each catalog. What has not changed since the one before is kept.
  void follow(const Catalog& catalog);
  // Once a frame. Gives whether there is more to find than there was.
  bool update();
  // Waits for all that can be imported from the files that are here.
  void catch_up();

  // These two are null until it is imported, and if it cannot be.
  [[nodiscard]] const ImportedModel* find(ModelId id) const;
  [[nodiscard]] std::shared_ptr<const Picture> picture(AssetId id) const;
  // Why some could not be, each once.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  struct Job;
  class Importer;

  struct Source {
    std::string name;
    AssetHash hash;
    ModelSelection selection;

    friend auto operator<=>(const Source&, const Source&) = default;
  };

  struct Entry {
    std::shared_ptr<Job> job{};  // While it is being imported.
    std::optional<AssetHash> awaited{};
    bool is_done = false;
    std::shared_ptr<const ImportedModel> model{};
    std::map<std::string, std::optional<AssetHash>> neighbours{};  // By their names in lower case.
  };

  // The catalog's assets, by their names in lower case.
  using Hashes = std::map<std::string, AssetHash>;

  void start_jobs();
  bool collect(const Source& source, Entry& entry);
  void count_parts();

  const Assets& assets_;
  std::shared_ptr<const Hashes> hashes_;
  std::map<Source, Entry> entries_;
  std::map<ModelId, const Entry*> models_;
  std::map<AssetId, const Entry*> pictures_;
  PartCount plain_parts_;  // Without what files add.
  bool has_too_many_parts_ = false;
  std::size_t unfinished_ = 0;
  std::vector<std::string> warnings_;
  std::shared_ptr<Importer> importer_;  // Only the worker uses it.
  WorkerThread worker_;
};

}  // namespace patina
