// Names, in errors, the characters that a person cannot see or would take for others.
#pragma once

#include <string>
#include <string_view>

namespace patina {

// Of the first character of a text that is not empty: "'x'", "a tab (U+0009)", or
// "'é' (U+00E9, latin small letter e with acute)".
std::string name_character(std::string_view text);

// Such as "a no-break space (U+00A0) in column 6", for the first character of the line that is
// invisible or passes for ASCII. Empty if there is none. The search begins at `first_column`.
std::string locate_confusable(std::string_view line, std::size_t first_column = 1);

// Each invisible character becomes its code, as in "a<U+00A0>b". Spaces and line feeds stay.
std::string escape_invisible(std::string_view text);

// For an error that quotes its input: escapes it, and adds the name of the first character that is
// invisible or passes for ASCII, unless the error already names one.
std::string explain_confusables(std::string_view error);

// Adds "; the line has ..." to an error about that line of a file, if `locate_confusable` finds
// anything there. Tabs and line ends count as spaces. Lines and columns start at 1.
std::string explain_source_line(std::string_view error, std::string_view source, std::size_t line,
                                std::size_t first_column = 1);

}  // namespace patina
