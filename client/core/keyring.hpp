// What a user's clients keep on disk: a key for each player's name, and the key of each server.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "common/result.hpp"
#include "common/secure/keys.hpp"

namespace patina {

// Any number of clients may share a folder at once.
class Keyring {
 public:
  explicit Keyring(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // In the user's folder for data.
  static Result<Keyring> usual();

  // Made on first use.
  [[nodiscard]] Result<KeyPair> player(std::string_view name) const;
  [[nodiscard]] std::filesystem::path player_file(std::string_view name) const;

  // `server` is HOST:PORT. Gives the key that it is known by, which is `offered` if it is new here.
  [[nodiscard]] Result<PublicKey> pin(std::string_view server, const PublicKey& offered) const;
  [[nodiscard]] Result<> replace_pin(std::string_view server, const PublicKey& key) const;

 private:
  [[nodiscard]] std::filesystem::path pin_file(std::string_view server) const;

  std::filesystem::path folder_;
};

}  // namespace patina
