// The names of Bundle keys, and who may see the value under each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/range.hpp"
#include "common/result.hpp"
#include "proto/bundle.hpp"

namespace patina {

class Store;
struct Field;

// Each also sees all that those before it see.
enum class Audience : std::uint8_t {
  everyone,
  owner,  // The player who is the entity, or carries it at any depth.
  server,
};

struct KeyInfo {
  std::string name{};
  Value zero{};                  // Tells the kind of value.
  const Store* store = nullptr;  // None for the kind of a cue.
  Audience audience = Audience::everyone;
  std::optional<Value> fallback{};  // For components that are older than the key. Else zero.
  const Field* field = nullptr;     // None for the key of an open component, or a cue.
  std::optional<Range> range{};     // For the key of an open component.
  bool is_tick = false;             // The same.
};

class KeyTable {
 public:
  // Keys below this are written out in the code. Those below 16 take one byte on the wire.
  static constexpr std::uint16_t first_named_by_content = 512;

  // If the key or the name is taken, or the key is not one for the code, `verdict` says so.
  void declare(Key key, KeyInfo info);
  [[nodiscard]] Result<> verdict() const;
  // Takes the next free key.
  Result<Key> allocate(KeyInfo info);

  [[nodiscard]] const std::map<Key, KeyInfo>& all() const { return keys_; }
  [[nodiscard]] const KeyInfo& info(Key key) const { return keys_.at(key); }
  // By its full name, or without the pack where that is unique, in any letter case: "pouch.bolt"
  // for "pouch.pack:bolt".
  [[nodiscard]] Result<Key> find(std::string_view name) const;

 private:
  void insert(Key key, KeyInfo info);

  std::string faults_;
  std::map<Key, KeyInfo> keys_;
  std::map<std::string, Key, std::less<>> by_name_;
};

// "pack:wet" gives "wet", and "pouch.pack:bolt" gives "pouch.bolt".
std::string without_pack(std::string_view name);

}  // namespace patina
