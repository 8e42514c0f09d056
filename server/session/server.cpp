#include "server/session/server.hpp"

#include <utility>

#include "server/game/players/players.hpp"
#include "server/session/player_commands.hpp"
#include "server/session/sessions.hpp"

namespace patina {

Server::Server(Simulation& simulation, Transport& wire, const ServerOptions& options,
               AuthConfig auth)
    : simulation_(simulation),
      key_(auth.key.public_key),
      sessions_(std::make_unique<Sessions>(simulation, wire, options, std::move(auth))) {
  add_player_commands(simulation, *sessions_);
}

Server::~Server() { remove_player_commands(simulation_); }

void Server::tick(Time now) {
  receive(now);
  simulate();
  replicate();
  flush();
}

void Server::receive(Time now) { sessions_->receive(now); }
void Server::simulate() { sessions_->simulate(); }
void Server::replicate() { sessions_->replicate(); }
void Server::flush() { sessions_->transport().flush(); }
void Server::show(const std::function<void()>& step) { sessions_->show(step); }

bool Server::has_someone_to_watch() const {
  return !simulation_.world().store_of<Player>().ids().empty();
}

void Server::route_with(RouteFinder find_route) { sessions_->route_with(std::move(find_route)); }
KeyList& Server::bans() { return sessions_->admission().bans(); }
void Server::drop_the_unwelcome() { sessions_->drop_the_unwelcome(); }

void Server::shut_down(const std::string& reason, bool may_return) {
  sessions_->shut_down({reason, may_return});
}

std::size_t Server::players() const { return sessions_->players(); }
std::size_t Server::dropped() const { return sessions_->dropped(); }
LossStats Server::losses() const { return sessions_->losses(); }
JoinStats Server::join_stats() const { return sessions_->join_stats(); }

}  // namespace patina
