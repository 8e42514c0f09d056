// Prepares a line of any script for a renderer that goes from left to right.
#pragma once

#include <string>
#include <string_view>

namespace patina {

// UTF-8 in the order in which it stands on the screen, with Arabic letters in their joined forms.
std::string in_visual_order(std::string_view text);

// The ISO 15924 code, such as "Deva", of the script whose rules must shape a line in visual order.
std::string shaping_script(std::string_view text);

}  // namespace patina
