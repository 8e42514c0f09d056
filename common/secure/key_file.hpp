// A key pair on disk.
#pragma once

#include <filesystem>

#include "common/result.hpp"
#include "common/secure/keys.hpp"

namespace patina {

// Makes the file if there is none. A damaged one is an error, and is left as it is.
Result<KeyPair> load_or_create_key(const std::filesystem::path& file);

bool is_key_file(const std::string& text);

}  // namespace patina
