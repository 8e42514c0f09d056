#include "server/persist/data_folder.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

#include "common/os/file_stamp.hpp"
#include "common/os/whole_file.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

Result<> sync_to_disk(const fs::path& path) {
  std::error_code ignored;
  for (fs::directory_iterator entry(path, ignored), end; entry != end; entry.increment(ignored))
    PATINA_TRY(sync_to_disk(entry->path()));
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && fsync(file.number()) == 0) return {};
  return fail("cannot write {}: {}", path.string(), last_error());
}

Result<DataFolder> DataFolder::claim(const fs::path& path) {
  const auto refuse = [&](const std::string& why) {
    return fail("cannot use the data folder {}: {}", path.string(), why);
  };
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return refuse(error.message());
  Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder || access(path.c_str(), W_OK) != 0) return refuse(last_error());
  if (flock(folder.number(), LOCK_EX | LOCK_NB) != 0) {
    return refuse(errno == EWOULDBLOCK
                      ? "another server is using it; stop that one, or give another with --data"
                      : last_error());
  }
  return DataFolder(fs::absolute(path, error), std::move(folder));
}

Result<> DataFolder::preserve(const std::string& name) {
  constexpr std::size_t max_bytes = std::size_t{1024} * 1024;
  return read_whole_text(path_ / name, max_bytes).map([&](std::string text) {
    preserved_[name] = std::move(text);
  });
}

Result<> DataFolder::reclaim() {
  if (!leads_to(path_, lock_.number())) {
    auto again = claim(path_);
    PATINA_TRY(again);
    lock_ = std::move(again->lock_);
  }
  for (const auto& [name, text] : preserved_) {
    if (!may_exist(path_ / name)) PATINA_TRY(create_file_once(path_ / name, text));
  }
  return {};
}

Result<> put_in_place(const fs::path& draft, const fs::path& path) {
  PATINA_TRY(sync_to_disk(draft));
  std::error_code error;
  fs::rename(draft, path, error);
  if (error) return fail("cannot write {}: {}", path.string(), error.message());
  const Descriptor folder(open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.number());
  return {};
}

}  // namespace patina
