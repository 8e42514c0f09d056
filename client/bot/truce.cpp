#include "client/bot/truce.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/space/hand_pose.hpp"

namespace patina {
namespace {

// Long enough for a burst.
constexpr double still_seconds = 0.4;
// How far a person may run before a shot or a swing arrives, from where the bot last saw them.
constexpr double margin_metres = 4;
constexpr double widest_swing_metres = 2.5;
constexpr double spread_degrees = 10;
// A shot that flies farther could hit someone whom the bot has not been sent.
constexpr double longest_shot_metres = 27;

// Calls `test(place)` for each character that is spared.
template <class Test>
bool any_spared(const Truce& truce, const Client& client, const Mirrored& self, const Test& test) {
  return std::ranges::any_of(client.mirror().entities(), [&](const auto& entry) {
    const auto* place = std::get_if<Ground>(&entry.second.location);
    return place != nullptr && truce.spares(self, entry.second) && test(*place);
  });
}

}  // namespace

Truce::Truce(const Catalog& catalog)
    : keys_(catalog),
      name_(catalog.key("name")),
      health_(catalog.key("health")),
      last_attacker_(catalog.key("last_attacker")),
      operating_(catalog.key("operating")) {}

void Truce::watch(const Client& client, const Mirrored& self) {
  now_ = now_ + 1;
  const double health = self.state.number(health_);
  const Mirrored* attacker = client.mirror().find(self.state.get<EntityId>(last_attacker_));
  if (health < std::exchange(last_health_, health) && attacker != nullptr &&
      (attacker->id == attacker_ || spares(self, *attacker))) {
    attacker_ = attacker->id;
    grudge_ends_ = now_ + client.rate().ticks(grudge_seconds);
  }
  const Mirrored* foe = client.mirror().find(attacker_);
  if (now_ >= grudge_ends_ || (foe != nullptr && foe->state.get<bool>(keys_.inert)))
    attacker_ = EntityId::none;
}

bool Truce::spares(const Mirrored& self, const Mirrored& other) const {
  return other.type == self.type && other.id != self.id && other.id != attacker_ &&
         !other.state.get<std::string>(name_).starts_with(bot_name_prefix);
}

Input Truce::restrain(const Client& client, const Mirrored& self, Input input) {
  // A use is judged by the aim that the server already has.
  const Input still{.aim = client.drawn(self).facing};
  if (now_ < still_until_) return still;
  if (!input.pressed.has(Button::use)) return input;
  input.pressed.remove(Button::use);

  const Mirrored* weapon = client.mirror().find(self.state.get<EntityId>(operating_));
  if (weapon == nullptr) weapon = client.mirror().equipped_by(self.id);
  const TypeLook& look = client.catalog().type((weapon != nullptr ? weapon : &self)->type);
  const ItemKind kind = keys_.kind_of(look);
  // Nobody can tell who will be near a grenade when it goes off.
  if (kind == ItemKind::explosive || (kind == ItemKind::melee && !is_safe_to_swing(client, self)) ||
      (kind == ItemKind::gun && !is_safe_to_fire(client, self, look.length))) {
    return input;
  }
  if (kind == ItemKind::gun) {
    still_until_ = now_ + client.rate().ticks(still_seconds);
    input = still;
  }
  input.pressed.add(Button::use);
  return input;
}

bool Truce::is_safe_to_swing(const Client& client, const Mirrored& self) const {
  const Vec2 from = client.drawn(self).at;
  return !any_spared(*this, client, self, [&](const Ground& place) {
    return distance(place.at, from) < widest_swing_metres + margin_metres;
  });
}

// Those on other floors count too, as shots fall over edges and people take stairs.
bool Truce::is_safe_to_fire(const Client& client, const Mirrored& self, double gun_length) const {
  const Ground body = client.drawn(self);
  const TileMap& map = client.map();
  const auto flies_far = [&](double turn) {
    const Vec2 end = body.at + body.facing.turned(turn).direction() * longest_shot_metres;
    return map.clear_between(body.at, end, body.floor);
  };
  // Near a wall the hands turn, and the shot leaves at another angle.
  if (hand_pose({map, client.mirror().obstacles()}, body, gun_length + 0.3).turn_degrees > 0 ||
      std::ranges::any_of(std::array{-spread_degrees, 0.0, spread_degrees}, flies_far)) {
    return false;
  }
  const Vec2 ahead = body.facing.direction();
  const double widening = std::tan(Angle::from_degrees(spread_degrees).radians());
  return !any_spared(*this, client, self, [&](const Ground& place) {
    const Vec2 local = rotated(place.at - body.at, {ahead.x, -ahead.y});
    return local.x > -margin_metres &&
           std::abs(local.y) < margin_metres + std::max(local.x, 0.0) * widening;
  });
}

}  // namespace patina
