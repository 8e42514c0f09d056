// How a server that listens is reached: its sockets, its key, and whom it lets in.
#pragma once

#include <memory>
#include <optional>

#include "server/app/settings/settings.hpp"
#include "server/ops/sockets.hpp"

namespace patina {

// In the data folder.
inline constexpr const char* server_key_file = "server.key";

Result<std::unique_ptr<EnetTransport>> listen(const Settings& settings);
// None unless the settings ask for HTTP.
Result<std::optional<TcpPort>> listen_for_http(const Settings& settings);
// With the key and the bans of the data folder, if there is one.
Result<AuthConfig> load_auth_config(const Settings& settings);
void announce_address(const EnetTransport& transport);

}  // namespace patina
