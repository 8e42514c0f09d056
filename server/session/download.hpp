// What one client is sent reliably: the catalog, and then that, the map and the globals as they
// change.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "proto/wire/inputs.hpp"
#include "server/session/map_download.hpp"

namespace patina {

using SharedBytes = std::shared_ptr<const std::string>;

// What is the same for all clients, encoded once.
class SharedPayloads {
 public:
  // For the first world, and each reloaded one.
  void take_catalog(const World& world);
  // After every tick.
  void update(const World& world);

  [[nodiscard]] const SharedBytes& catalog() const { return catalog_; }
  const SharedBytes& compressed_catalog();
  // To the present catalog, from an earlier one. Any thread may call it.
  SharedBytes patch_from(const SharedBytes& before);

  [[nodiscard]] std::uint64_t globals_edition() const { return globals_edition_; }
  [[nodiscard]] const std::vector<std::string>& globals() const { return globals_; }

 private:
  SharedBytes catalog_;
  SharedBytes compressed_catalog_;
  std::mutex patch_mutex_;
  SharedBytes patched_;  // What `patch_` starts from.
  SharedBytes patch_;
  Bundle state_;
  std::uint64_t globals_edition_ = 0;
  std::vector<std::string> globals_;
};

class Download {
 public:
  // The shared payloads and the world outlive this.
  Download(SharedPayloads& payloads, const World& world, EntityId avatar, bool compresses)
      : payloads_(payloads),
        catalog_(payloads.catalog()),
        outgoing_(compresses ? payloads.compressed_catalog() : catalog_),
        map_(world, avatar) {}

  void follow(const Ground& avatar) { map_.follow(avatar); }
  void watch(EntityId avatar) { map_.watch(avatar); }
  // The deltas from `first_delta` on will be of this reloaded world.
  void start_over(const World& world, Sequence first_delta);

  [[nodiscard]] bool has_more() const {
    return !has_sent_catalog() || !messages_.empty() || map_.has_more() ||
           payloads_.globals_edition() != globals_sent_;
  }
  // Of the first catalog, before any of it has been sent.
  [[nodiscard]] std::size_t catalog_bytes() const { return outgoing_->size(); }
  // The next control message. There must be more.
  std::string next();
  [[nodiscard]] bool has_sent_catalog() const {
    return !outgoing_ && catalog_ == payloads_.catalog();
  }
  [[nodiscard]] std::uint32_t new_catalogs() const { return new_catalogs_; }

 private:
  SharedPayloads& payloads_;
  SharedBytes catalog_;   // What the client has, once it has all that is outgoing.
  SharedBytes outgoing_;  // The first catalog, or a patch.
  std::size_t sent_bytes_ = 0;
  std::uint32_t new_catalogs_ = 0;
  Sequence first_delta_ = 1;
  std::uint64_t globals_sent_ = 0;
  MapDownload map_;
  std::vector<std::string> messages_;  // Of one chunk, and one edition of the globals.
};

}  // namespace patina
