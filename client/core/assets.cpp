#include "client/core/assets.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <tuple>

#include <unistd.h>

namespace patina {
namespace {

namespace fs = std::filesystem;

// Few enough to stay far below the server's limit on messages.
constexpr std::size_t max_asked = 4;

std::optional<std::string> read_cached(const fs::path& file, const Asset& asset) {
  std::string bytes(asset.size, 0);
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  if (AssetHash::of(bytes) != asset.hash) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  return bytes;
}

}  // namespace

void Assets::follow(const std::vector<Asset>& listed) {
  auto before = std::exchange(held_, {});
  wanted_.clear();
  for (const Asset& asset : listed) {
    const auto is_in = [&](const std::deque<Asset>& list) {
      return std::ranges::find(list, asset.hash, &Asset::hash) != list.end();
    };
    std::error_code ignored;
    const fs::path file = cache_ / asset.hash.hex();
    if (before.contains(asset.hash)) held_.insert(before.extract(asset.hash));
    if (held_.contains(asset.hash) || is_in(wanted_) || is_in(asked_)) continue;
    auto cached =
        !cache_.empty() && fs::exists(file, ignored) ? read_cached(file, asset) : std::nullopt;
    if (cached) held_.emplace(asset.hash, std::make_shared<const std::string>(std::move(*cached)));
    if (!cached) wanted_.push_back(asset);
  }
  // The many small ones do not wait for one that is large.
  std::ranges::stable_sort(wanted_, {}, &Asset::size);
  bytes_needed_ = bytes_missing();
  if (!wanted_.empty()) trim_cache();
}

void Assets::forget_fetches() {
  wanted_.clear();
  asked_.clear();
  incoming_.clear();
}

std::optional<Fetch> Assets::next_fetch() {
  if (wanted_.empty() || asked_.size() == max_asked) return std::nullopt;
  asked_.push_back(std::move(wanted_.front()));
  wanted_.pop_front();
  return Fetch{asked_.back().hash};
}

Result<> Assets::receive(const AssetPiece& piece) {
  if (asked_.empty()) return fail("an asset came that was not asked for");
  if (incoming_.size() + piece.bytes.size() > asked_.front().size)
    return fail("{} is longer than announced", asked_.front().name);
  incoming_ += piece.bytes;
  if (!piece.last) return {};
  const Asset asset = std::move(asked_.front());
  asked_.pop_front();
  std::string bytes = std::exchange(incoming_, {});
  // It was edited meanwhile, and a new catalog is on its way.
  if (bytes.empty()) return {};
  if (AssetHash::of(bytes) != asset.hash) return fail("{} does not match its hash", asset.name);
  store(asset.hash, bytes);
  held_.emplace(asset.hash, std::make_shared<const std::string>(std::move(bytes)));
  return {};
}

const std::string* Assets::find(const AssetHash& hash) const {
  const auto found = held_.find(hash);
  return found != held_.end() ? found->second.get() : nullptr;
}

std::size_t Assets::bytes_missing() const {
  std::size_t bytes = 0;
  for (const auto* list : {&wanted_, &asked_}) {
    for (const Asset& asset : *list) bytes += asset.size;
  }
  return bytes - incoming_.size();
}

// By renaming, as other clients may share the folder.
void Assets::store(const AssetHash& hash, const std::string& bytes) {
  if (cache_.empty() || !can_store_) return;
  std::error_code error;
  fs::create_directories(cache_, error);
  const fs::path part = cache_ / fmt::format("{}.{}", hash.hex(), getpid());
  std::ofstream stream(part, std::ios::binary);
  stream.write(bytes.data(), std::ssize(bytes));
  stream.close();
  if (stream) fs::rename(part, cache_ / hash.hex(), error);
  can_store_ = stream && !error;
  if (can_store_) return;
  fs::remove(part, error);
  warning_ = fmt::format("cannot write to {}, so the server's files are not kept for next time",
                         cache_.string());
}

void Assets::trim_cache() const {
  const std::size_t name_length = AssetHash().hex().size();
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  std::uintmax_t total = bytes_needed_;
  std::error_code error;
  for (fs::directory_iterator entry(cache_, error), end; entry != end; entry.increment(error)) {
    const std::string stem = entry->path().stem().string();
    const std::uintmax_t size = entry->file_size(error);
    if (error || stem.size() != name_length ||
        stem.find_first_not_of("0123456789abcdef") != std::string::npos)
      continue;
    files.emplace_back(entry->last_write_time(error), size, entry->path());
    total += size;
  }
  std::ranges::sort(files);
  for (const auto& [used, size, path] : files) {
    if (total > max_cache_bytes && fs::remove(path, error)) total -= size;
  }
}

}  // namespace patina
