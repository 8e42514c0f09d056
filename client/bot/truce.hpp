// Keeps a bot from harming a person who has not attacked it, on purpose or by a stray shot.
#pragma once

#include <string_view>

#include "client/bot/kinds.hpp"
#include "client/core/client.hpp"

namespace patina {

// Any other player is taken for a person.
inline constexpr std::string_view bot_name_prefix = "bot-";

class Truce {
 public:
  // A person is a foe for this long after hurting the bot, or until that person dies.
  static constexpr double grudge_seconds = 20;

  explicit Truce(const Catalog& catalog);

  // Once a tick, before the others. `self` is the client's character.
  void watch(const Client& client, const Mirrored& self);
  [[nodiscard]] bool spares(const Mirrored& self, const Mirrored& other) const;
  // Takes out a use that could harm one who is spared, and holds the bot still while it fires.
  Input restrain(const Client& client, const Mirrored& self, Input input);

 private:
  [[nodiscard]] bool is_safe_to_swing(const Client& client, const Mirrored& self) const;
  [[nodiscard]] bool is_safe_to_fire(const Client& client, const Mirrored& self,
                                     double gun_length) const;

  BotKeys keys_;
  Key name_;
  Key health_;
  Key last_attacker_;
  Key operating_;

  Tick now_{};  // Counts the calls of `watch`.
  double last_health_ = 0;
  EntityId attacker_{};
  Tick grudge_ends_{};
  Tick still_until_{};
};

}  // namespace patina
