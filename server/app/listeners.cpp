#include "server/app/listeners.hpp"

#include <spdlog/spdlog.h>

#include "common/secure/key_file.hpp"
#include "common/text.hpp"
#include "server/app/io/log.hpp"

namespace patina {

Result<std::unique_ptr<EnetTransport>> listen(const Settings& settings) {
  ListenOptions options = settings.listen;
  options.peers = settings.server.max_players;
  options.sending_thread = settings.sim.threads > 1;
  return EnetTransport::listen(options);
}

Result<std::optional<TcpPort>> listen_for_http(const Settings& settings) {
  if (!settings.http_port) return std::nullopt;
  auto port = resolve(settings.http_bind, *settings.http_port).and_then(listen_on_tcp);
  if (port) return std::optional(std::move(*port));
  return fail("cannot serve HTTP on {}:{}: {}", printable(settings.http_bind), *settings.http_port,
              port.error());
}

Result<AuthConfig> load_auth_config(const Settings& settings) {
  const auto kept = [&](const char* file) {
    return settings.data.empty() ? "" : (std::filesystem::path(settings.data) / file).string();
  };
  const auto key =
      settings.data.empty() ? KeyPair::random() : load_or_create_key(kept(server_key_file));
  PATINA_TRY(key);
  auto admission = Admission::open(
      {settings.password, settings.allow_list, kept("bans.txt"), settings.operators});
  PATINA_TRY(admission);
  spdlog::info("the server's key is {}{}", key->public_key.hex(),
               settings.data.empty() ? ", for this run only" : "");
  return AuthConfig{.key = *key, .admission = std::move(*admission)};
}

void announce_address(const EnetTransport& transport) {
  announce("listening on " + to_string(transport.local_address()));
}

}  // namespace patina
