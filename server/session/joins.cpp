#include "server/session/joins.hpp"

#include "server/game/names/name_policy.hpp"
#include "server/game/players/players.hpp"
#include "server/session/sessions.hpp"

namespace patina {

std::vector<std::variant<Join, Farewell>> prepare_joins(std::span<Session* const> sessions,
                                                        const World& world, CharacterQuota& quota,
                                                        Time now) {
  // First, so that no newcomer is given the room of one who returns in the same tick.
  for (const Session* session : sessions) {
    if (const EntityId known = character_of(world, session->key.hex()); known != EntityId::none)
      quota.note_arrival(known, session->host);
  }
  NameChooser names(world);
  std::vector<std::variant<Join, Farewell>> joins;
  for (const Session* session : sessions) {
    std::string identity = session->key.hex();
    if (character_of(world, identity) != EntityId::none) {
      joins.emplace_back(Join{session->name, std::move(identity)});
    } else if (const Result<> valid = check_player_name(session->name); !valid) {
      joins.emplace_back(Farewell{"bad name: " + valid.error()});
    } else if (const Result<> room = quota.make_room(session->host, now); !room) {
      joins.emplace_back(Farewell{room.error(), true});
    } else {
      joins.emplace_back(Join{names.choose(session->name), std::move(identity)});
    }
  }
  return joins;
}

}  // namespace patina
