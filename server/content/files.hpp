// Reads the files of a pack.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "common/result.hpp"

namespace patina {

inline constexpr std::uintmax_t max_pack_file_bytes = std::uintmax_t{16} * 1024 * 1024;

// The errors of these two go after "the file ".
Result<std::string> read_bytes(const std::filesystem::path& file);
// Without its byte order mark.
Result<std::string> read_text(const std::filesystem::path& file);

// The file that a path in content names, as typed on any system: with either slash, and in any
// letter case. It fails if that is outside the folder.
Result<std::filesystem::path> find_file(const std::filesystem::path& folder,
                                        std::string_view typed);

}  // namespace patina
