#include "server/app/listeners.hpp"

#include <random>

#include <spdlog/spdlog.h>

#include "common/secure/key_file.hpp"
#include "common/text.hpp"
#include "server/app/io/log.hpp"
#include "server/content/shipped_files.hpp"
#include "server/game/maps/maps.hpp"
#include "server/web/web_transport.hpp"

namespace patina {

namespace {

constexpr Time farewell_time = std::chrono::seconds{1};

Result<std::unique_ptr<WebServer>> serve_browsers(const Settings& settings, std::uint16_t port) {
  WebOptions options = settings.web;
  if (options.bind.empty()) options.bind = settings.listen.bind;
  options.port = port;
  options.peers = settings.server.max_players;
  options.max_per_address = settings.listen.max_per_address;
  if (options.folder.empty()) options.folder = shipped_folder("web");
  return WebServer::start(options).map_error([&](const std::string& why) {
    return fmt::format("cannot serve browsers on {}:{}: {}", printable(options.bind), port, why);
  });
}

}  // namespace

GamePorts::GamePorts() = default;
GamePorts::~GamePorts() = default;

Result<std::unique_ptr<GamePorts>> GamePorts::open(const Settings& settings) {
  auto ports = std::make_unique<GamePorts>();
  ports->info_ = {.instance = std::random_device()(),
                  .protocol_version = protocol_version,
                  .max_players = static_cast<std::uint32_t>(settings.server.max_players),
                  .needs_password = !settings.password.empty()};
  ListenOptions options = settings.listen;
  options.peers = settings.server.max_players;
  options.sending_thread = settings.sim.threads > 1;
  options.answer_query = std::bind_front(&GamePorts::answer, ports.get());
  auto udp = EnetTransport::listen(options);
  PATINA_TRY(udp);
  ports->udp_ = std::move(*udp);
  if (!settings.web_port) return ports;
  auto web = serve_browsers(settings, *settings.web_port);
  PATINA_TRY(web);
  ports->web_ = std::make_unique<WebTransport>(*ports->udp_, std::move(*web));
  return ports;
}

Transport& GamePorts::transport() { return web_ ? static_cast<Transport&>(*web_) : *udp_; }

std::optional<std::uint16_t> GamePorts::web_port() const {
  return web_ ? std::optional(web_->local_address().port) : std::nullopt;
}

void GamePorts::trust_pages(const std::vector<std::string>& urls) {
  if (web_) web_->trust_pages(urls);
}

std::string GamePorts::answer(std::string_view query) const {
  const auto token = decode_query(query);
  if (!token || server_ == nullptr) return "";
  ServerInfo info = info_;
  info.token = *token;
  info.title = simulation_->world().resource<Catalog>().title;
  info.map = simulation_->world().resource<OpenMap>().name;
  info.players = static_cast<std::uint32_t>(server_->players());
  return encode(info);
}

void GamePorts::announce(const Simulation& simulation, const Server& server) {
  simulation_ = &simulation;
  server_ = &server;
  if (web_) {
    const Address address = web_->local_address();
    patina::announce(address.host == 0
                         ? fmt::format("browsers play at http://localhost:{}", address.port)
                         : "browsers play at http://" + to_string(address));
  }
  patina::announce("listening on " + to_string(udp_->local_address()));
}

void GamePorts::linger() {
  server_ = nullptr;
  if (web_) web_->linger(farewell_time);
  udp_->linger(farewell_time);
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

}  // namespace patina
