// Turns accepted hellos into the joins of a tick.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "common/tick_input.hpp"
#include "proto/wire/control.hpp"
#include "server/session/character_quota.hpp"

namespace patina {

struct Session;

// One for each session. A key that has a character is never refused, whatever name it gives. Any
// other needs a sound name, and room.
std::vector<std::variant<Join, Farewell>> prepare_joins(std::span<Session* const> sessions,
                                                        const World& world, CharacterQuota& quota,
                                                        Time now);

}  // namespace patina
