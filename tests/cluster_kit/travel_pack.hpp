// The content that the tests of clusters share.
#pragma once

#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/item_content.hpp"

namespace patina {

// Nothing makes or uses up gems and nails by itself.
inline constexpr const char* travel_content = R"(
[item.gem]

[item.nail]
stack = 20

[object.gate]
portal = { to = "ruin", party = 3 }

[object.way_back]
portal = { to = "camp" }
)";

// As the pack "own". Gives its folder.
inline std::string write_travel_pack(TempFolder& folder, std::string_view more = {},
                                     std::string_view script = {}) {
  folder.write("pack.toml", "name = \"own\"\nrequires = [\"test\"]\n");
  folder.write("items.toml", std::string(core_item_content) + travel_content);
  folder.write("more.toml", more);
  if (!script.empty()) folder.write("main.lua", script);
  return folder.path();
}

}  // namespace patina
