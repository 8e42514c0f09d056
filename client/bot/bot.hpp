// A simulated player's mind: it reads a Client and works the controls. It knows no network and no
// clock, and the same seed and sights give the same inputs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "client/bot/dungeon_bot.hpp"
#include "client/bot/item_bot.hpp"
#include "client/bot/kinds.hpp"
#include "client/bot/route.hpp"
#include "client/bot/truce.hpp"
#include "client/core/client.hpp"

namespace patina {

class Bot {
 public:
  explicit Bot(std::uint64_t seed, bool spares_people = false)
      : random_(seed), spares_people_(spares_people), item_bot_(mix(seed, "items")) {}

  // The controls for `Client::steer`. Call once a tick. They are idle unless the client is playing.
  Input decide(const Client& client);
  // What to ask for in this tick, if anything.
  std::optional<Request> ask(const Client& client) { return item_bot_.decide(client); }

 private:
  Input play(const Client& client, const Mirrored& self);
  void pick_foe(const Client& client, const Mirrored& self, const Ground& body);
  void look_for_loot(const Client& client, const Ground& body);
  [[nodiscard]] bool is_loot(const TypeLook& type, const Bundle& state) const;
  void work_hands(const Client& client, Input& input);
  // What to do with the item in the hands.
  [[nodiscard]] std::optional<Button> handle(const Client& client, const Mirrored& item);
  [[nodiscard]] std::optional<Button> handle_gun(const Bundle& gun, double tick);
  // A moment between `soonest` and `latest` seconds from now.
  Tick after(double soonest, double latest, TickRate rate);

  Random random_;
  bool spares_people_;
  ItemBot item_bot_;
  std::unique_ptr<Truce> truce_;  // Only if it spares people.
  std::optional<BotKeys> keys_;
  std::unique_ptr<DungeonBot> dungeon_bot_;  // It decides instead, on a hidden level.
  Route route_;
  Angle aim_;
  double glance_degrees_ = 0;  // Away from where it walks, or from its foe.
  EntityId foe_{};

  Tick now_{};  // Counts the calls of `decide`.
  Tick next_action_{};
  Tick next_search_{};
  EntityId in_hands_{};
  Tick throw_at_{};  // Until then it holds the drop key.
  Tick bored_at_{};  // Of what is in the hands.
};

// What its character carries, without what it wears.
std::vector<const Mirrored*> in_slots(const Client& client);

}  // namespace patina
