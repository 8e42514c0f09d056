// Reads the server's TOML config file.
#pragma once

#include <filesystem>
#include <span>

#include "server/app/settings/settings.hpp"

namespace patina {

// Assigns every key of the file. The error has a line for each fault, as FILE:LINE: what is wrong.
Result<> apply_config_file(std::span<const Setting> table, const std::filesystem::path& file);

}  // namespace patina
