// Which fields of an entity's run-time components have been written. The others follow their
// defaults when the content changes.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "server/ecs/field.hpp"

namespace patina {

// It is saved but not hashed, as it decides nothing until it changes a field that is.
struct WrittenFields {
  static constexpr Key key{156};
  static constexpr std::string_view name = "written_fields";

  struct Entry {
    std::string name{};  // pack:Component.field

    static Fields fields() { return {field<&Entry::name>(1, "name")}; }
  };

  std::vector<Entry> list{};

  static Fields fields() {
    return {list_field<&WrittenFields::list>(raw(key), name, Audience::server)
                .in_stacks(Stacking::ignored)};
  }

  [[nodiscard]] bool contains(std::string_view field_name) const {
    return std::ranges::find(list, field_name, &Entry::name) != list.end();
  }
};

}  // namespace patina
