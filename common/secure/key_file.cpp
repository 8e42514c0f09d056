#include "common/secure/key_file.hpp"

#include <sstream>

#include "common/os/whole_file.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr std::size_t max_file_bytes = 4096;

// Any 32 bytes are a secret key, so only the public half can show that they have changed.
std::string written(const KeyPair& pair) {
  return fmt::format("secret {}\npublic {}\n", to_hex(pair.secret), pair.public_key.hex());
}

std::optional<KeyPair> parse(const std::string& text) {
  std::istringstream words(text);
  std::string label;
  std::string secret;
  std::string public_key;
  words >> label >> secret >> label >> public_key;
  const auto bytes = key_from_hex(secret);
  if (!bytes) return std::nullopt;
  const KeyPair pair = KeyPair::from_secret(*bytes);
  return PublicKey::from_hex(public_key) == pair.public_key ? std::optional(pair) : std::nullopt;
}

}  // namespace

bool is_key_file(const std::string& text) { return parse(text).has_value(); }

Result<KeyPair> load_or_create_key(const std::filesystem::path& file) {
  if (!may_exist(file)) PATINA_TRY(create_file_once(file, written(KeyPair::random())));
  // Read back even so, as another process may have been first.
  const auto text = read_whole_text(file, max_file_bytes);
  PATINA_TRY(text);
  if (const auto pair = parse(*text)) return *pair;
  return fail("the key file {} is damaged: restore it from a backup, or delete it to get a new key",
              printable(file.string()));
}

}  // namespace patina
