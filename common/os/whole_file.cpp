#include "common/os/whole_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "common/os/descriptor.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

tl::unexpected<std::string> cannot(std::string_view verb, const fs::path& file, int error) {
  return fail("cannot {} {}: {}", verb, printable(file.string()),
              std::generic_category().message(error));
}

int rename_unless_taken(const char* from, const char* to) {
  int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  // Network file systems lack that flag, and some local ones lack links.
  if (result != 0 && (errno == EINVAL || errno == ENOSYS)) result = link(from, to);
  return result != 0 && errno == EEXIST ? 0 : result;
}

Result<> publish(const fs::path& file, std::string_view bytes,
                 int (*put_in_place)(const char*, const char*)) {
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return cannot("write", file, error.value());

  std::string draft = folder / ".draft-XXXXXX";
  const Descriptor written(mkostemp(draft.data(), O_CLOEXEC));
  if (written.number() < 0) return cannot("write", file, errno);
  const bool placed = write_all(written.number(), bytes) && fsync(written.number()) == 0 &&
                      put_in_place(draft.c_str(), file.c_str()) == 0;
  const int why_not = errno;
  unlink(draft.c_str());
  if (!placed) return cannot("write", file, why_not);
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).number());
  return {};
}

}  // namespace

Result<std::string> as_utf8(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return fail("is UTF-16; save it as UTF-8");
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

Result<std::string> read_whole_text(const fs::path& file, std::size_t max_bytes) {
  // Without waiting, in case it is a pipe.
  const Descriptor source(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (source.number() < 0) return cannot("read", file, errno);
  const std::string shown = printable(file.string());
  std::string text;
  std::array<char, 4096> block{};
  while (const ssize_t count = read(source.number(), block.data(), block.size())) {
    if (count < 0) return cannot("read", file, errno);
    text.append(block.data(), static_cast<std::size_t>(count));
    if (text.size() > max_bytes) return fail("{} is over {} bytes", shown, max_bytes);
  }
  auto utf8 = as_utf8(std::move(text));
  if (!utf8) return fail("{}:1: the file {}", shown, utf8.error());
  return utf8;
}

Result<> replace_file(const fs::path& file, std::string_view bytes) {
  return publish(file, bytes, std::rename);
}

Result<> create_file_once(const fs::path& file, std::string_view bytes) {
  return publish(file, bytes, rename_unless_taken);
}

bool may_exist(const fs::path& file) {
  std::error_code ignored;
  return fs::symlink_status(file, ignored).type() != fs::file_type::not_found;
}

}  // namespace patina
