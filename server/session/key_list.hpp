// A file of players' keys, one a line, that an operator may edit while the server runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/result.hpp"
#include "common/secure/keys.hpp"

namespace patina {

class KeyList {
 public:
  static constexpr std::size_t max_file_bytes = std::size_t{4} * 1024 * 1024;

  // Each key, with the comment on its line.
  using Entries = std::map<PublicKey, std::string>;
  using Changes = std::map<PublicKey, std::optional<std::string>>;
  enum class IfMissing : std::uint8_t { fail, empty };

  // Without a file, it lives in memory alone.
  KeyList() = default;
  static Result<KeyList> open(std::filesystem::path file, IfMissing if_missing);

  // Reads the file again if it has changed, and says whether it had. A fault leaves the entries as
  // they were, and is reported once.
  Result<bool> refresh();
  // Gives a key this comment, or with none removes it, in the file too. Other lines are kept.
  Result<> set(const PublicKey& key, const std::optional<std::string>& comment) {
    return set({{key, comment}});
  }
  Result<> set(const Changes& changes);

  [[nodiscard]] const Entries& entries() const { return entries_; }
  // Grows whenever those may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] Stamp stamp() const;
  Result<> read();
  [[nodiscard]] Result<Entries> parse(std::string_view text) const;

  std::filesystem::path file_;
  IfMissing if_missing_ = IfMissing::empty;
  Stamp stamp_;
  std::string text_;
  Entries entries_;
  std::uint64_t revision_ = 0;
};

}  // namespace patina
