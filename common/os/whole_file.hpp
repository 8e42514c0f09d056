// Reads and writes small files in one piece, so that no crash or second process sees half of one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "common/os/file_system.hpp"
#include "common/result.hpp"

namespace patina {

// What a file holds, without its byte order mark. The error, for UTF-16, goes after "the file ".
Result<std::string> as_utf8(std::string bytes);

// UTF-8 text, without its byte order mark. The errors of all three name the file.
Result<std::string> read_whole_text(const std::filesystem::path& file, std::size_t max_bytes);

// Both make a file that only its owner can read, and any missing folders, and wait for the disk.
Result<> replace_file(const std::filesystem::path& file, std::string_view bytes);
// Leaves a file that exists as it is, even if another process is making it at the same moment.
Result<> create_file_once(const std::filesystem::path& file, std::string_view bytes);

}  // namespace patina
