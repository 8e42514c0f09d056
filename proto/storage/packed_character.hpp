// A character between two worlds, with all that it carries, and what an audit counts of those.
#pragma once

#include "proto/storage/history.hpp"
#include "proto/storage/saved.hpp"

namespace patina {

// proto/cluster.proto says what each of these holds.

struct PackedCharacter {
  std::string world{};
  TickRate rate{};
  SaveSchema schema{};
  std::vector<SavedEntity> entities{};  // Once decoded, there is one at least, and each has a type.
  Orphans orphans{};
  std::map<std::string, std::vector<Bundle>> keepsakes{};
  std::vector<std::int64_t> totals_left{};

  // By its name. Null if the row has none.
  [[nodiscard]] const Value* find(const SavedEntity& row, std::string_view field) const;
};

struct Census {
  std::int64_t posted = 0;
  std::int64_t arrived = 0;
  std::vector<std::string> faults{};
  std::vector<std::string> identities{};
  std::map<std::string, std::int64_t> totals{};
};

std::string encode(const PackedCharacter& character);
std::string encode(const std::vector<History>& histories);
std::string encode(const Census& census);

Result<PackedCharacter> decode_character(std::string_view bytes);
Result<std::vector<History>> decode_histories(std::string_view bytes);
Result<Census> decode_census(std::string_view bytes);

}  // namespace patina
