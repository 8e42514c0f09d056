// What Sessions does with players whose characters may be in another world.

#include "server/session/sessions.hpp"

namespace patina {

// Leaves in `joining` those who belong here.
void Sessions::route(std::vector<Session*>& joining) {
  int redirects = 0;
  std::erase_if(joining, [&](Session* session) {
    if (!session->redirect && is_ours(*session)) return false;
    if (session->redirect && redirects++ < max_redirects_per_tick)
      dismiss(*session, *session->redirect);
    return true;
  });
}

bool Sessions::is_ours(Session& session) {
  Routing routing = find_route_({session.key.hex(), session.name, session.left_at.has_value(),
                                 now_ - session.left_at.value_or(session.connected_at)});
  if (auto* farewell = std::get_if<Farewell>(&routing)) {
    if (!farewell->redirect) drop(session, *farewell);
    if (farewell->redirect) session.redirect = std::make_unique<Farewell>(std::move(*farewell));
  }
  auto* admitted = std::get_if<Admitted>(&routing);
  if (admitted != nullptr) session.name = std::move(admitted->name);
  return admitted != nullptr;
}

// A traveller's client stays until it can be told where to go.
void Sessions::follow_lost_character(Session& session, const std::string& reason) {
  if (!find_route_ || world().resource<Membership>().journey_of(session.key.hex()) == nullptr)
    return drop(session, {reason});
  forget_player(session);
  session.left_at = now_;
}

}  // namespace patina
