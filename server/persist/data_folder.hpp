// The folder of all that a server keeps, held against any other server for as long as this lives.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "common/os/descriptor.hpp"
#include "common/result.hpp"

namespace patina {

class DataFolder {
 public:
  // Makes it if need be. The lock is the kernel's, so a crash leaves none behind.
  static Result<DataFolder> claim(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Remembers a small file as it is now, for `reclaim` to put back.
  Result<> preserve(const std::string& name);
  // Claims the folder again if it has been removed or moved away, and restores what is preserved.
  Result<> reclaim();

 private:
  DataFolder(std::filesystem::path path, Descriptor lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  Descriptor lock_;
  std::map<std::string, std::string> preserved_;
};

// A file, or a folder with all in it.
Result<> sync_to_disk(const std::filesystem::path& path);
// Renames a file or a folder, once it is on the disk, so that a power cut leaves all or nothing.
Result<> put_in_place(const std::filesystem::path& draft, const std::filesystem::path& path);

}  // namespace patina
