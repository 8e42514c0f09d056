// The files of the page. All are read at the start, so no request ever names a path on the disk.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

class Site {
 public:
  static constexpr std::size_t max_bytes = std::size_t{64} * 1024 * 1024;

  struct File {
    std::string type;
    std::string version;  // For an ETag.
    std::string bytes;
    std::string gzipped{};  // Empty if there is no such file beside it.
  };

  // The plain files that are directly in the folder, but for hidden ones and links.
  static Result<Site> load(const std::filesystem::path& folder);

  // By a request's target. Null if there is none.
  [[nodiscard]] const File* find(std::string_view target) const;

 private:
  std::map<std::string, File, std::less<>> files_;
};

}  // namespace patina
