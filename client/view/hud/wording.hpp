// Turns names and values into what a player reads.
#pragma once

#include <string>
#include <vector>

#include "client/view/frame.hpp"
#include "client/view/view_context.hpp"

namespace patina {

// "pack:Stack.use_count" gives "use count".
std::string in_plain_words(std::string_view name);
// A field's label, or else its name in plain words.
std::string field_label(const Catalog& catalog, Key key);
// A field's value, as its kind asks.
std::string field_text(const ViewContext& context, Key key, const Bundle& state);

// To a thousandth.
std::string amount(double value, const std::string& unit = {});

// Lines of at most that width. They break at line breaks and spaces, and between characters where
// there is no space, as in Chinese.
std::vector<std::string> wrapped(std::string_view text, float size, float width,
                                 const TextWidth& text_width);

}  // namespace patina
