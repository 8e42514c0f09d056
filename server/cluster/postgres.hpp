// A Database on libpq.
#pragma once

#include <memory>

#include "common/result.hpp"
#include "server/cluster/database.hpp"

namespace patina {

// No error repeats any of it, as it may hold a password.
Result<> check_postgres_url(std::string_view url);

// For a URL that has passed. It connects when it is first used.
std::unique_ptr<Database> open_postgres(std::string url);

}  // namespace patina
