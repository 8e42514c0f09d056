// A value from a content file, which remembers where it was written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/result.hpp"

namespace patina {

struct Source {
  std::string file;
  std::string pack;
};

struct Origin {
  std::shared_ptr<const Source> source{};
  std::size_t line = 1;
};

struct Member;

struct Node {
  using List = std::vector<Node>;
  using Table = std::vector<Member>;

  std::variant<Table, List, bool, std::int64_t, double, std::string> value;
  Origin origin{};
  // What has been looked up in this table, so that the keys that nothing reads can be reported.
  mutable std::vector<std::string> asked{};
  mutable bool rejected = false;
  mutable bool taken_whole = false;

  // Null if this is not a table, or has no such key.
  [[nodiscard]] const Node* find(std::string_view key) const;
};

struct Member {
  std::string key;
  Node node;
};

// Tables are merged key by key. Any other value replaces what was there.
void merge(Node& into, const Node& changes);

inline constexpr int max_content_depth = 32;

// The error starts with FILE:LINE.
Result<Node> read_toml(const std::filesystem::path& file, const std::string& pack);

}  // namespace patina
