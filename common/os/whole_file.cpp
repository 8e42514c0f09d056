#include "common/os/whole_file.hpp"

#include "common/text.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

tl::unexpected<std::string> cannot(std::string_view verb, const fs::path& file,
                                   std::error_code error) {
  return fail("cannot {} {}: {}", verb, printable(file.string()), error.message());
}

Result<> publish(const fs::path& file, std::string_view bytes, IfExists if_exists) {
  if (const std::error_code error = write_atomically(file, bytes, if_exists))
    return cannot("write", file, error);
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
  auto bytes = read_start_of(file, max_bytes + 1);
  if (!bytes) return cannot("read", file, bytes.error());
  const std::string shown = printable(file.string());
  if (bytes->size() > max_bytes) return fail("{} is over {} bytes", shown, max_bytes);
  auto utf8 = as_utf8(std::move(*bytes));
  if (!utf8) return fail("{}:1: the file {}", shown, utf8.error());
  return utf8;
}

Result<> replace_file(const fs::path& file, std::string_view bytes) {
  return publish(file, bytes, IfExists::replace);
}

Result<> create_file_once(const fs::path& file, std::string_view bytes) {
  return publish(file, bytes, IfExists::keep);
}

}  // namespace patina
