// Real servers of a cluster as child processes, and real clients that follow their characters.
#pragma once

#include "client/core/connection.hpp"
#include "tests/cluster_kit/postgres_process.hpp"
#include "tests/cluster_kit/tcp_relay.hpp"
#include "tests/process_kit/server_process.hpp"

namespace patina {

// A world's folder, its way to the database, and whichever server is running it.
class RealWorld {
 public:
  // `database` outlives this. It starts the server.
  RealWorld(const PostgresProcess& database, std::string world, std::vector<std::string> flags);

  // At the port that it had before. Returns once it has joined the cluster.
  void start();
  void kill() { server.reset(); }
  std::string value(std::string_view command) { return server->value(command); }
  // The server must not be running.
  void restore(const std::filesystem::path& backup);

  const std::string name;
  TcpRelay relay;
  std::optional<ServerProcess> server;

 private:
  TempFolder folder_;
  std::vector<std::string> flags_;
  std::uint16_t port_ = 0;
};

// To HOST:PORT. It goes on trying, and follows wherever it is sent.
std::unique_ptr<Connection> connect_traveller(const std::string& address, Hello hello,
                                              const KeyPair& key = KeyPair::random());

}  // namespace patina
