// The colours that are the client's own. Those of things in the world come from the catalog.
#pragma once

#include <array>

#include "proto/catalog.hpp"

namespace patina::palette {

inline constexpr Color beyond_map{24, 30, 38};
inline constexpr Color daylight{150, 186, 214};
inline constexpr Color floor{98, 128, 120};
inline constexpr Color wall{132, 144, 162};
inline constexpr std::array walls{wall, Color{127, 139, 157}};
inline constexpr std::array wall_tops{Color{170, 181, 196}, Color{163, 174, 190}};
inline constexpr std::array lower_floors{Color{98, 128, 120}, Color{103, 133, 125}};
inline constexpr std::array steps{Color{222, 214, 180}, Color{196, 188, 156}};
inline constexpr Color smoke{70, 66, 70};
inline constexpr Color shadow{6, 14, 18};
inline constexpr Color ring{255, 240, 196};
inline constexpr Color flash{255, 214, 80};
inline constexpr Color flash_core{255, 252, 225};

inline constexpr Color panel{16, 20, 27};
inline constexpr Color row{36, 46, 60};
inline constexpr Color cell{28, 35, 46};
inline constexpr Color drop_area{24, 48, 58};
inline constexpr Color button{44, 92, 122};
inline constexpr Color minimap{8, 10, 14};
inline constexpr Color minimap_floor{40, 54, 56};
inline constexpr Color minimap_low_wall{82, 96, 106};
inline constexpr Color text{245, 247, 250};
inline constexpr Color faint_text{186, 195, 207};
inline constexpr Color npc_name{255, 214, 200};
inline constexpr Color whisper{226, 170, 255};
inline constexpr Color accent{120, 222, 255};
inline constexpr Color health{96, 208, 128};
inline constexpr Color alarm{255, 138, 138};

constexpr Color of(Emphasis emphasis) {
  return std::array{text, accent, flash, alarm}[raw(emphasis)];
}

}  // namespace patina::palette
