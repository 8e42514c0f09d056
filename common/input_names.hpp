// The names of keys, mouse buttons and controller buttons that content may give an action. A key is
// named by its place on a US keyboard.
#pragma once

#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

// In any letter case. Gives the name as clients spell it.
Result<std::string> find_input_name(std::string_view typed);

}  // namespace patina
