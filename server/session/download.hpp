// What one client is sent reliably: the catalog, and then the map and the globals as they change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/session/map_download.hpp"

namespace patina {

// What everyone may see of the world as a whole, encoded once for all clients.
class Globals {
 public:
  // After every tick.
  void update(const World& world);

  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

 private:
  Bundle state_;
  std::uint64_t edition_ = 0;
  std::vector<std::string> messages_;
};

class Download {
 public:
  // The catalog's bytes, the globals and the world outlive this.
  Download(std::string_view catalog, const Globals& globals, const World& world, EntityId avatar)
      : catalog_(catalog), globals_(globals), map_(world, avatar) {}

  void follow(const Ground& avatar) { map_.follow(avatar); }

  [[nodiscard]] bool has_more() const {
    return !catalog_.empty() || !messages_.empty() || map_.has_more() ||
           globals_.edition() != globals_sent_;
  }
  // The next control message. There must be more.
  std::string next();
  [[nodiscard]] bool has_sent_catalog() const { return catalog_.empty(); }

 private:
  std::string_view catalog_;  // What is left of it.
  const Globals& globals_;
  std::uint64_t globals_sent_ = 0;
  MapDownload map_;
  std::vector<std::string> messages_;  // Of one chunk, and one edition of the globals.
};

}  // namespace patina
