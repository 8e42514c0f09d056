// What differs between systems' files. Each platform has its own definitions, and those for
// Linux are beside this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include <tl/expected.hpp>

namespace patina {

enum class UserFolder : std::uint8_t { cache, config, data };

// Where a user's clients keep such files. Empty if the system does not say.
std::filesystem::path user_folder(UserFolder kind);

// Up to `max_bytes` from its start.
tl::expected<std::string, std::error_code> read_start_of(const std::filesystem::path& file,
                                                         std::size_t max_bytes);

enum class IfExists : std::uint8_t { replace, keep };

// So that no crash or second process sees half of it.
std::error_code write_atomically(const std::filesystem::path& file, std::string_view bytes,
                                 IfExists if_exists);

// False only if it is certainly not there, so that any other fault is met on reading it.
bool may_exist(const std::filesystem::path& file);

}  // namespace patina
