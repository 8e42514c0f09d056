#include "server/session/server.hpp"

#include "common/text.hpp"
#include "server/session/sessions.hpp"
#include "server/sim/console/console.hpp"

namespace patina {
namespace {

constexpr std::size_t max_reason_bytes = 200;

Result<Json> list_players(const Sessions& sessions, Words& words) {
  PATINA_TRY(words.finish());
  Json players = Json::array();
  for (const auto& session : sessions.all()) {
    if (!session->seat) continue;
    players.push_back({{"id", raw(session->seat->avatar())},
                       {"name", session->name},
                       {"address", sessions.transport().address(session->peer)}});
  }
  return players;
}

Result<Json> kick(Sessions& sessions, const Simulation& simulation, Words& words) {
  const auto who = words.entity(simulation.world());
  PATINA_TRY(who);
  std::string reason = "kicked";
  for (const char* gap = ": "; !words.empty(); gap = " ") reason += gap + words.word("")->text;
  for (const auto& session : sessions.all()) {
    if (!session->seat || session->seat->avatar() != *who) continue;
    sessions.drop(*session, std::string(truncated(printable(reason), max_reason_bytes)));
    return raw(*who);
  }
  return fail("{} is not a connected player", raw(*who));
}

}  // namespace

Server::Server(Simulation& simulation, Transport& transport, const ServerOptions& options)
    : simulation_(simulation),
      sessions_(std::make_unique<Sessions>(simulation, transport, options)) {
  simulation.console().add("players", "lists the connected players",
                           std::bind_front(list_players, std::cref(*sessions_)));
  simulation.console().add("kick WHO [REASON]", "disconnects a player",
                           std::bind_front(kick, std::ref(*sessions_), std::cref(simulation)));
}

Server::~Server() {
  simulation_.console().remove("players");
  simulation_.console().remove("kick");
}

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
void Server::shut_down(const std::string& reason) { sessions_->shut_down(reason); }

std::size_t Server::players() const { return sessions_->players(); }
std::size_t Server::dropped() const { return sessions_->dropped(); }

ViewSummary Server::view_of(EntityId avatar) const {
  return true_view(simulation_.world(), avatar);
}

}  // namespace patina
