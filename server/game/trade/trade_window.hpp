// The window of a trade: both offers, and the button that accepts them.
#pragma once

#include "server/game/setup.hpp"

namespace patina {

inline constexpr const char* trade_window_name = "trade";

void add_trade_window(Setup& setup);

}  // namespace patina
