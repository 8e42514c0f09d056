// Decides whether a server is the one that this user met at that address before.
#pragma once

#include <optional>
#include <string>

#include "client/core/keyring.hpp"

namespace patina {

class ServerTrust {
 public:
  struct Change {
    PublicKey known;
    PublicKey offered;
  };

  // `server` is HOST:PORT. `trust_new_key` counts for the first handshake only, as nobody can have
  // checked a key that appears later.
  ServerTrust(Keyring keyring, std::string server, bool trust_new_key);

  // For `ConnectionOptions::trust`.
  Result<> check(const PublicKey& offered);
  // If that is why a check failed.
  [[nodiscard]] const std::optional<Change>& change() const { return change_; }

 private:
  Keyring keyring_;
  std::string server_;
  bool trust_new_key_;
  std::optional<Change> change_;
};

}  // namespace patina
