// The files of a save, and whether they are still those that the server last wrote. SQLite goes on
// committing to a file that has been deleted, so only this notices.
#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>

#include "common/os/file_stamp.hpp"
#include "common/result.hpp"

namespace patina {

class SaveFiles {
 public:
  explicit SaveFiles(std::filesystem::path database) : name_(std::move(database)) {}

  // As it is named in the data folder.
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  // The database's path with a suffix, such as "-wal". Where the name is a link, SQLite keeps those
  // files beside what it leads to.
  [[nodiscard]] std::filesystem::path path(std::string_view suffix = {}) const;
  // Closing any descriptor of such a file, by any name, would drop SQLite's locks on it.
  [[nodiscard]] bool includes(const std::filesystem::path& file) const;

  // Call before the server touches the files, and `after_use` when it has. A fault that either
  // finds lasts until `reset`.
  void before_use();
  void after_use(bool log_is_open);
  // The files as they are now are the server's.
  void reset();

  // Any thread may ask this.
  [[nodiscard]] bool are_lost() const { return lost_; }
  [[nodiscard]] Result<> check() const;
  // Whether another file now has the database's name, or its log's.
  [[nodiscard]] bool is_replaced() const;
  [[nodiscard]] bool log_is_replaced() const;

 private:
  void lose(std::string_view suffix, const std::optional<FileStamp>& was,
            const std::optional<FileStamp>& is);

  std::filesystem::path name_;
  std::optional<FileStamp> database_;
  std::optional<FileStamp> log_;
  bool log_was_open_ = false;
  std::string fault_;
  std::atomic<bool> lost_ = false;
};

}  // namespace patina
