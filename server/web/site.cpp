#include "server/web/site.hpp"

#include <array>

#include "common/os/file_system.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

std::string type_of(const fs::path& file) {
  constexpr std::array<std::pair<const char*, const char*>, 8> types{
      {{".html", "text/html; charset=utf-8"},
       {".css", "text/css"},
       {".js", "text/javascript"},
       {".wasm", "application/wasm"},
       {".ttf", "font/ttf"},
       {".svg", "image/svg+xml"},
       {".png", "image/png"},
       {".txt", "text/plain; charset=utf-8"}}};
  for (const auto& [extension, type] : types) {
    if (file.extension() == extension) return type;
  }
  return "application/octet-stream";
}

}  // namespace

Result<Site> Site::load(const fs::path& folder) {
  Site site;
  std::size_t room = max_bytes;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (!fs::is_regular_file(entry->symlink_status(error)) ||
        path.filename().string().starts_with('.'))
      continue;
    auto bytes = read_start_of(path, room + 1);
    if (!bytes)
      return fail("cannot read {}: {}", printable(path.string()), bytes.error().message());
    if (bytes->size() > room)
      return fail("the files in {} are over {} bytes", printable(folder.string()), max_bytes);
    room -= bytes->size();
    site.files_["/" + path.filename().string()] = {
        type_of(path), fmt::format("W/\"{:x}\"", std::hash<std::string>()(*bytes)),
        std::move(*bytes)};
  }
  for (auto& [name, file] : site.files_) {
    // One that is older than its file was made before an edit.
    const fs::path plain = folder / name.substr(1);
    if (auto packed = site.files_.extract(name + ".gz");
        packed &&
        fs::last_write_time(plain.string() + ".gz", error) >= fs::last_write_time(plain, error))
      file.gzipped = std::move(packed.mapped().bytes);
  }
  if (site.find("/") != nullptr) return site;
  return fail("there is no page in {}: make it with scripts/build --web, or give --web-dir",
              printable(folder.string()));
}

const Site::File* Site::find(std::string_view target) const {
  const std::string_view path = target.substr(0, target.find('?'));
  const auto found = files_.find(path == "/" ? "/index.html" : path);
  return found != files_.end() ? &found->second : nullptr;
}

}  // namespace patina
