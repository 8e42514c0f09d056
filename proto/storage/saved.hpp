// A world as it is saved, and the checked decoding of its parts.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/result.hpp"
#include "common/tick.hpp"
#include "proto/bundle.hpp"
#include "proto/storage/journey.hpp"
#include "proto/storage/saved_map.hpp"

namespace patina {

// proto/saved.proto says what each of these holds.

struct Heading {
  std::uint64_t seed = 0;
  TickRate rate{};
  std::string map{};
  Tick next_tick{1};
  std::uint64_t random_state = 0;
  std::map<std::string, std::vector<Bundle>> keepsakes{};
  Membership membership{};
};

using NamedValues = std::map<std::string, Value, std::less<>>;

struct SavedType {
  std::string name{};
  NamedValues initial{};

  bool operator==(const SavedType&) const = default;
};

struct SavedKey {
  std::string name{};
  Value zero{};

  bool operator==(const SavedKey&) const = default;
};

struct SaveSchema {
  std::vector<SavedType> types{};
  std::map<Key, SavedKey> keys{};
  std::uint64_t content = 0;
  std::optional<SavedMap> map{};

  bool operator==(const SaveSchema&) const = default;
};

struct SavedEntity {
  EntityId id{};
  std::optional<TypeId> type{};
  Bundle state{};
};

struct OrphanedValues {
  std::optional<SavedType> type{};
  NamedValues values{};
  NamedValues of_parts{};

  bool operator==(const OrphanedValues&) const = default;
};

using Orphans = std::map<EntityId, OrphanedValues>;

// All of it, encoded.
struct SavedWorld {
  std::string heading{};
  std::string schema{};
  std::string orphans{};
  std::vector<std::string> entities{};  // By place.
};

// What takes a SavedWorld from one tick's end to a later one's.
struct WorldChanges {
  std::string heading{};
  std::optional<std::string> schema{};
  std::optional<std::string> orphans{};
  std::vector<std::pair<std::uint32_t, std::string>> entities{};  // By rising place.

  // Makes these lead on to where `later` does.
  void absorb(WorldChanges later);
};

// For changes that hold all of a world.
SavedWorld to_saved_world(WorldChanges all);

// Gives rows by rising place, encoding each as it goes. It may be called again.
using RowVisitor = std::function<void(std::uint32_t place, const std::string& bytes)>;
using RowSource = std::function<void(const RowVisitor&)>;

std::string encode(const Heading& heading);
std::string encode(const SaveSchema& schema);
std::string encode(const SavedEntity& entity);
std::string encode(const Orphans& orphans);

Result<Heading> decode_heading(std::string_view bytes);
Result<SaveSchema> decode_schema(std::string_view bytes);
Result<> decode(std::string_view bytes, SavedEntity& entity);
Result<Orphans> decode_orphans(std::string_view bytes);

}  // namespace patina
