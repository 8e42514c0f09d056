#include "server/content/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#include "common/os/whole_file.hpp"
#include "common/text.hpp"

namespace patina {

namespace fs = std::filesystem;

Result<std::string> read_bytes(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return fail("cannot be read: {}", error.message());
  if (size > max_pack_file_bytes) return fail("is over {} bytes", max_pack_file_bytes);
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) return fail("cannot be read: {}", std::strerror(errno));
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return std::move(bytes).str();
}

Result<std::string> read_text(const fs::path& file) { return read_bytes(file).and_then(as_utf8); }

Result<fs::path> find_file(const fs::path& folder, std::string_view typed) {
  std::string slashed(typed);
  std::ranges::replace(slashed, '\\', '/');
  const fs::path relative = fs::path(slashed).lexically_normal();
  const auto outside = [&] { return fail("'{}' is outside the pack's folder", typed); };
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") return outside();
  std::error_code error;
  fs::path found = folder;
  for (const fs::path& part : relative) {
    std::vector<std::string> names;
    for (fs::directory_iterator entry(found, error), end; entry != end; entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    auto name = std::ranges::find(names, part.string());
    if (name == names.end()) name = std::ranges::find(names, lower_case(part.string()), lower_case);
    if (name == names.end())
      return fail("there is no file '{}'{}", typed, did_you_mean(part.string(), names));
    found /= *name;
  }
  const fs::path real =
      fs::canonical(found, error).lexically_relative(fs::canonical(folder, error));
  if (real.empty() || *real.begin() == "..") return outside();
  return found;
}

}  // namespace patina
