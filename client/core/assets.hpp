// The files that the catalog lists: taken from a cache on disk, or else fetched from the server.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/catalog.hpp"
#include "proto/wire/control.hpp"

namespace patina {

class Assets {
 public:
  using Files = std::map<AssetHash, std::shared_ptr<const std::string>>;

  // Beyond it, the files that were used longest ago are deleted.
  static constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{1024} * 1024 * 1024;

  // A file in the cache is named by its hash alone, so no name from a server reaches the disk.
  explicit Assets(std::filesystem::path cache) : cache_(std::move(cache)) {}

  // For each catalog.
  void follow(const std::vector<Asset>& listed);
  // For a new connection, which will not answer what the last was asked.
  void forget_fetches();
  // What to ask for now, if anything.
  std::optional<Fetch> next_fetch();
  // Fails on an answer that does not match what was asked for.
  Result<> receive(const AssetPiece& piece);

  // Null until it is here.
  [[nodiscard]] const std::string* find(const AssetHash& hash) const;
  // All that are here. A copy keeps them, for another thread to read.
  [[nodiscard]] const Files& files() const { return held_; }
  // Of what the last catalog needed from the server. And what of that is yet to come.
  [[nodiscard]] std::size_t bytes_needed() const { return bytes_needed_; }
  [[nodiscard]] std::size_t bytes_missing() const;
  // Why the cache cannot be written, once.
  std::string take_warning() { return std::exchange(warning_, {}); }

 private:
  void store(const AssetHash& hash, const std::string& bytes);
  void trim_cache() const;

  std::filesystem::path cache_;
  Files held_;
  std::deque<Asset> wanted_;
  std::deque<Asset> asked_;
  std::string incoming_;  // Of the first that was asked for.
  std::size_t bytes_needed_ = 0;
  bool can_store_ = true;
  std::string warning_;
};

}  // namespace patina
