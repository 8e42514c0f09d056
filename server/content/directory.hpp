// The names of one kind of definition, such as all types or all models, each with its number.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"

namespace patina {

class Directory {
 public:
  // `noun` is what errors call one of them.
  explicit Directory(std::string noun) : noun_(std::move(noun)) {}

  // Numbers them from 0. `name` is pack:id.
  void add(const std::string& name);
  [[nodiscard]] bool has(std::string_view name) const { return numbers_.contains(name); }
  // By pack:id, in any letter case. A bare id means the one in `home_pack`, or else the only one.
  [[nodiscard]] Result<std::size_t> find(std::string_view name,
                                         std::string_view home_pack = "") const;

 private:
  std::string noun_;
  std::map<std::string, std::size_t, std::less<>> numbers_;
  std::map<std::string, std::vector<std::string>, std::less<>> names_by_id_;
};

// Packs and definitions are named with 1 to 64 ASCII letters, digits, '_' and '-'.
Result<> check_id(std::string_view id);

}  // namespace patina
