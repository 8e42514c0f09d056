// On a desktop the keys are files in the user's folder, and the start screen offers neither of
// these.
#include "client/platform/system.hpp"

namespace patina {

void export_key_file(const std::filesystem::path& /*file*/) {}
void import_key_file(const std::filesystem::path& /*file*/) {}

}  // namespace patina
