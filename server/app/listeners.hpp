// How a server that listens is reached: its sockets, its key, and whom it lets in.
#pragma once

#include <memory>
#include <optional>

#include "proto/wire/query.hpp"
#include "server/app/settings/settings.hpp"
#include "server/ops/sockets.hpp"

namespace patina {

// In the data folder.
inline constexpr const char* server_key_file = "server.key";

class WebTransport;

// The ports that players come by.
class GamePorts {
 public:
  static Result<std::unique_ptr<GamePorts>> open(const Settings& settings);
  GamePorts();
  GamePorts(const GamePorts&) = delete;
  GamePorts& operator=(const GamePorts&) = delete;
  ~GamePorts();

  EnetTransport& udp() { return *udp_; }
  // Of all of them together.
  Transport& transport();
  // None without a web port.
  [[nodiscard]] std::optional<std::uint16_t> web_port() const;
  // The URLs of other servers' pages that may connect too.
  void trust_pages(const std::vector<std::string>& urls);
  // Announces their addresses, and from now on answers queries. Both outlive the last `poll`.
  void announce(const Simulation& simulation, const Server& server);
  // Before exiting, so that goodbyes arrive.
  void linger();

 private:
  [[nodiscard]] std::string answer(std::string_view query) const;

  ServerInfo info_;
  const Simulation* simulation_ = nullptr;
  const Server* server_ = nullptr;
  std::unique_ptr<EnetTransport> udp_;
  std::unique_ptr<WebTransport> web_;
};

// None unless the settings ask for HTTP.
Result<std::optional<TcpPort>> listen_for_http(const Settings& settings);
// With the key and the bans of the data folder, if there is one.
Result<AuthConfig> load_auth_config(const Settings& settings);

}  // namespace patina
