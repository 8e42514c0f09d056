#include "server/persist/save_files.hpp"

#include <algorithm>
#include <array>

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view log_suffix = "-wal";

bool is_same_file(const std::optional<FileStamp>& one, const std::optional<FileStamp>& other) {
  return one && other && one->is_same_file(*other);
}

}  // namespace

fs::path SaveFiles::path(std::string_view suffix) const {
  std::error_code error;
  fs::path target = fs::canonical(name_, error);
  if (error) target = name_;
  return target += suffix;
}

bool SaveFiles::includes(const fs::path& file) const {
  const auto stamp = stamp_of(file);
  return std::ranges::any_of(std::array{"", "-wal", "-shm"}, [&](const char* suffix) {
    return is_same_file(stamp, stamp_of(path(suffix)));
  });
}

void SaveFiles::before_use() {
  if (const auto now = stamp_of(name_); now != database_) lose("", database_, now);
  if (const auto now = stamp_of(path(log_suffix)); now != log_) lose(log_suffix, log_, now);
}

void SaveFiles::after_use(bool log_is_open) {
  const auto database = stamp_of(name_);
  const auto log = stamp_of(path(log_suffix));
  if (!is_same_file(database, database_)) lose("", database_, database);
  if (log_is_open && !is_same_file(log, log_was_open_ ? log_ : log)) lose(log_suffix, log_, log);
  if (lost_) return;
  database_ = database;
  log_ = log;
  log_was_open_ = log_is_open;
}

void SaveFiles::reset() {
  database_ = stamp_of(name_);
  log_ = stamp_of(path(log_suffix));
  log_was_open_ = false;
  lost_ = false;
}

void SaveFiles::lose(std::string_view suffix, const std::optional<FileStamp>& was,
                     const std::optional<FileStamp>& is) {
  if (lost_) return;
  const char* fate = is_same_file(was, is) ? "changed" : "replaced";
  fault_ = fmt::format("{}{} was {} by another program", name_.filename().string(), suffix,
                       is ? fate : "removed");
  lost_ = true;
}

Result<> SaveFiles::check() const {
  if (lost_) return tl::unexpected(fault_);
  return {};
}

bool SaveFiles::is_replaced() const {
  const auto now = stamp_of(name_);
  return now && !is_same_file(now, database_);
}

bool SaveFiles::log_is_replaced() const {
  const auto now = stamp_of(path(log_suffix));
  return now && !is_same_file(now, log_);
}

}  // namespace patina
