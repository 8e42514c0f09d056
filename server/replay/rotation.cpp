#include "server/replay/rotation.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <map>
#include <optional>
#include <ranges>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "common/os/file_stamp.hpp"
#include "common/text.hpp"
#include "server/replay/replay_file.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

// Recordings of format 1 were made with the promise that none is ever removed.
constexpr int first_rotated_format = 2;

tl::unexpected<std::string> last_error() {
  return tl::unexpected(std::generic_category().message(errno));
}

// N, of NAME.N.
std::optional<std::uint32_t> number_of(const fs::path& file) {
  const std::string extension = file.extension();
  if (extension.size() < 2) return std::nullopt;
  std::uint32_t number = 0;
  std::from_chars(&extension[1], extension.data() + extension.size(), number);
  return extension == fmt::format(".{}", number) ? std::optional(number) : std::nullopt;
}

std::map<std::uint64_t, fs::path> numbered_files(const fs::path& name) {
  std::map<std::uint64_t, fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(name.has_parent_path() ? name.parent_path() : ".", error), end;
       entry != end; entry.increment(error)) {
    const auto number = number_of(entry->path());
    if (number && entry->path().stem() == name.filename()) files[*number] = entry->path();
  }
  return files;
}

// A recorder locks its file. The lock is the kernel's, so a crash leaves none behind.
bool is_being_recorded(const fs::path& file) {
  const Descriptor probe(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  return probe && flock(probe.number(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

Result<> RotatingFile::open_next() {
  descriptor_ = Descriptor();
  PATINA_TRY(set_aside());
  remove_oldest();
  descriptor_ = Descriptor(open(name_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (!descriptor_) return last_error();
  flock(descriptor_.number(), LOCK_EX | LOCK_NB);
  std::error_code ignored;
  is_regular_ = fs::is_regular_file(name_, ignored);
  written_bytes_ = 0;
  preamble_bytes_.reset();
  return write(replay_file_header());
}

Result<> RotatingFile::write(std::string_view bytes) {
  if (!write_all(descriptor_.number(), bytes)) return last_error();
  written_bytes_ += bytes.size();
  return {};
}

bool RotatingFile::needs_next() const {
  if (!is_regular_ || !preamble_bytes_) return false;
  const bool is_full = limits_.file_bytes > 0 &&
                       written_bytes_ >= std::max(limits_.file_bytes, 2 * *preamble_bytes_);
  return is_full || !leads_to(name_, descriptor_.number());
}

// Also at a start: a server that is restarted after a crash must not wipe the recording of it.
Result<> RotatingFile::set_aside() const {
  std::error_code error;
  if (!fs::is_regular_file(name_, error)) return {};
  if (is_being_recorded(name_))
    return fail("another server is recording there; give another file with --record");
  if (fs::is_empty(name_, error)) return {};
  const auto earlier = numbered_files(name_);
  fs::path spare;
  for (std::uint64_t last = earlier.empty() ? 0 : earlier.rbegin()->first;
       spare.empty() || fs::exists(spare, error);) {
    spare = fmt::format("{}.{}", name_.string(), ++last);
  }
  fs::rename(name_, spare, error);
  if (error) return fail("{}", error.message());
  spdlog::info("the earlier {} is now {}", printable(name_.string()), printable(spare.string()));
  return {};
}

// It leaves room for the file that is about to be written, and always the newest before that.
void RotatingFile::remove_oldest() const {
  if (limits_.total_bytes == 0) return;
  const auto earlier = numbered_files(name_);
  std::uint64_t total_bytes = limits_.file_bytes;
  for (const auto& [number, file] : earlier | std::views::reverse) {
    std::error_code error;
    const std::uintmax_t bytes = fs::file_size(file, error);
    if (error) continue;
    const auto reader = ReplayFileReader::open(file);
    if (!reader || reader->format() < first_rotated_format) continue;
    total_bytes += bytes;
    if (total_bytes <= limits_.total_bytes || number == earlier.rbegin()->first) continue;
    if (fs::remove(file, error))
      spdlog::info("removed {}, the oldest of the recording", printable(file.string()));
  }
}

std::vector<fs::path> files_before(const fs::path& file, std::size_t count) {
  // A name that has numbered files of its own is the newest, even if it ends in a number.
  auto numbered = numbered_files(file);
  if (const auto own = number_of(file); own && numbered.empty()) {
    numbered = numbered_files(fs::path(file).replace_extension());
    numbered.erase(numbered.lower_bound(*own), numbered.end());
  }
  if (numbered.size() < count) return {};
  std::vector<fs::path> files;
  for (const auto& [number, path] : numbered | std::views::drop(numbered.size() - count))
    files.push_back(path);
  return files;
}

}  // namespace patina
