// A folder for one test's files, removed with all that it holds.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace patina {

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Writes a file, with any folders on the way to it, and gives its whole path.
  std::string write(const std::filesystem::path& name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

}  // namespace patina
