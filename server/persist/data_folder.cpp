#include "server/persist/data_folder.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

namespace patina {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

Result<> write_out(const fs::path& path) {
  std::error_code ignored;
  for (fs::directory_iterator entry(path, ignored), end; entry != end; entry.increment(ignored))
    PATINA_TRY(write_out(entry->path()));
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && fsync(file.number()) == 0) return {};
  return fail("cannot write {}: {}", path.string(), last_error());
}

}  // namespace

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

Result<> put_in_place(const fs::path& draft, const fs::path& path) {
  PATINA_TRY(write_out(draft));
  std::error_code error;
  fs::rename(draft, path, error);
  if (error) return fail("cannot write {}: {}", path.string(), error.message());
  const Descriptor folder(open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.number());
  return {};
}

}  // namespace patina
