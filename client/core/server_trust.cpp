#include "client/core/server_trust.hpp"

#include <utility>

namespace patina {

ServerTrust::ServerTrust(Keyring keyring, std::string server, bool trust_new_key)
    : keyring_(std::move(keyring)), server_(std::move(server)), trust_new_key_(trust_new_key) {}

Result<> ServerTrust::check(const PublicKey& offered) {
  if (std::exchange(trust_new_key_, false)) return keyring_.replace_pin(server_, offered);
  const auto known = keyring_.pin(server_, offered);
  PATINA_TRY(known);
  if (*known == offered) return {};
  change_ = {*known, offered};
  return fail(
      "WARNING: the server's key has changed from {} to {}. It may have been set up anew, or "
      "someone may be posing as it. If its operator confirms the new key, join with "
      "--trust-new-key",
      known->hex(), offered.hex());
}

}  // namespace patina
