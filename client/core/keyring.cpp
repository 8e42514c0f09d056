#include "client/core/keyring.hpp"

#include "common/os/whole_file.hpp"
#include "common/secure/key_file.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_pin_bytes = 4096;

// Percent-encoded, so that no name leaves its folder, hides, or shares a file with another.
std::string file_name(std::string_view name) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:";
  std::string encoded;
  for (const char byte : name) {
    const bool kept =
        plain.find(byte) != std::string_view::npos && (byte != '.' || !encoded.empty());
    encoded += kept ? std::string{byte} : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

}  // namespace

Result<Keyring> Keyring::usual() {
  if (const fs::path folder = user_folder(UserFolder::data); !folder.empty())
    return Keyring(folder);
  return fail("there is no folder for your key: set HOME or XDG_DATA_HOME to an absolute path");
}

Result<KeyPair> Keyring::player(std::string_view name) const {
  return load_or_create_key(player_file(name));
}

fs::path Keyring::player_file(std::string_view name) const {
  return folder_ / "players" / (file_name(name) + ".key");
}

Result<PublicKey> Keyring::pin(std::string_view server, const PublicKey& offered) const {
  const fs::path file = pin_file(server);
  if (!may_exist(file)) PATINA_TRY(create_file_once(file, offered.hex() + '\n'));
  const auto text = read_whole_text(file, max_pin_bytes);
  PATINA_TRY(text);
  if (const auto key = PublicKey::from_hex(trimmed(*text))) return *key;
  return fail("{} should hold the server's key, but is damaged: correct it or delete it",
              printable(file.string()));
}

Result<> Keyring::replace_pin(std::string_view server, const PublicKey& key) const {
  return replace_file(pin_file(server), key.hex() + '\n');
}

fs::path Keyring::pin_file(std::string_view server) const {
  return folder_ / "servers" / file_name(lower_case(server));
}

}  // namespace patina
