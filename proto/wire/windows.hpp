// Windows on the wire. An update has only the widgets that differ from those that were sent before.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/result.hpp"
#include "proto/widget.hpp"

namespace patina {

// That one player is sent, with panels and those over entities.
inline constexpr std::size_t max_windows = 96;

// Each widget's message, parents before their children. Empty for a window that is closed.
using EncodedWindow = std::vector<std::string>;
using EncodedWindows = std::map<std::string, EncodedWindow, std::less<>>;

// What exceeds Widget's limits is left out.
EncodedWindow encode_window(const Widget& root);
Result<Widget> decode_window(const EncodedWindow& window);

// The control messages that turn one into the other. None if they are equal.
std::vector<std::string> encode_window_update(const std::string& name, const EncodedWindow& before,
                                              const EncodedWindow& after);
// Gives the name of the window that has changed.
Result<std::string> apply_window_update(std::string_view joined_pieces, EncodedWindows& windows);

}  // namespace patina
