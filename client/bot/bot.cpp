#include "client/bot/bot.hpp"

#include <algorithm>

namespace patina {
namespace {

// Of the way to where it wants to look, in one tick.
constexpr double turn_share = 0.3;
constexpr double foe_metres = 14;
constexpr double aim_error_degrees = 45;
constexpr double swing_metres = 2.2;
constexpr double early_reload_chance = 0.05;
// When bored of an item. Otherwise the bot changes slots.
constexpr double drop_chance = 0.6;
// Nearer items have been picked up already, unless they are the bot's own drops.
constexpr double nearest_loot_metres = 1.5;

// Well beyond a player's reach, as the server may have the bot a few steps from where it is drawn.
constexpr double exit_metres = 4;

// Bots keep to the open floors of a map that also has levels.
bool is_by_an_exit(const Client& client, const Ground& body) {
  if (client.first_level() == 0) return false;
  const Key exit = client.catalog().key("exit");
  return std::ranges::any_of(client.mirror().entities(), [&](const auto& entry) {
    const auto* ground = std::get_if<Ground>(&entry.second.location);
    return ground != nullptr && distance(ground->at, body.at) < exit_metres &&
           entry.second.state.template get<bool>(exit);
  });
}

}  // namespace

std::vector<const Mirrored*> in_slots(const Client& client) {
  const int slots = client.catalog().type(client.mirror().find(client.avatar())->type).slots;
  std::vector<const Mirrored*> items = client.mirror().carried_by(client.avatar());
  std::erase_if(items, [&](const Mirrored* item) { return held(item->location)->slot >= slots; });
  return items;
}

Input Bot::decide(const Client& client) {
  const Mirrored* self = client.mirror().find(client.avatar());
  if (client.state() != Client::State::playing || self == nullptr) return {};
  if (!keys_) keys_.emplace(client.catalog());
  if (!spares_people_) return play(client, *self);
  if (!truce_) truce_ = std::make_unique<Truce>(client.catalog());
  truce_->watch(client, *self);
  const Input input = truce_->restrain(client, *self, play(client, *self));
  aim_ = input.aim;
  return input;
}

Input Bot::play(const Client& client, const Mirrored& self) {
  if (self.state.get<bool>(keys_->inert)) return {.aim = aim_};
  if (client.map_hidden()) {
    if (!dungeon_bot_) dungeon_bot_ = std::make_unique<DungeonBot>(client.catalog());
    return dungeon_bot_->decide(client, self);
  }
  now_ = now_ + 1;
  const Ground body = client.drawn(self);

  Input input;
  if (now_ >= next_action_) {
    // Long enough, on a near server, to see what came of the last action.
    next_action_ = after(0.15, 0.3, client.rate());
    pick_foe(client, self, body);
    glance_degrees_ = random_.between(-1, 1) * (foe_ != EntityId::none ? aim_error_degrees : 60);
    if (now_ >= throw_at_) work_hands(client, input);
    // It may be a door.
    if (route_.stuck() && !is_by_an_exit(client, body)) input.pressed.add(Button::interact);
    look_for_loot(client, body);
  }
  input.move = route_.heading(client.map(), body, client.rate(), random_);
  if (now_ < throw_at_) input.held.add(Button::drop);
  const Mirrored* foe = foe_ != EntityId::none ? client.mirror().find(foe_) : nullptr;
  const Vec2 ahead = foe != nullptr ? client.drawn(*foe).at - body.at : input.move;
  const Angle wanted = Angle::toward(ahead).turned(glance_degrees_);
  input.aim = aim_ = lerp(aim_, wanted, turn_share);
  return input;
}

void Bot::pick_foe(const Client& client, const Mirrored& self, const Ground& body) {
  foe_ = EntityId::none;
  double nearest = foe_metres * foe_metres;
  client.mirror().each_mover([&](const Mirrored& other) {
    const auto& ground = std::get<Ground>(other.location);
    const double gap = distance_squared(ground.at, body.at);
    if (gap < nearest && ground.floor == body.floor && other.id != client.avatar() &&
        client.catalog().type(other.type).round && !other.state.get<bool>(keys_->inert) &&
        !(truce_ && truce_->spares(self, other)) &&
        client.map().clear_between(body.at, ground.at, body.floor)) {
      nearest = gap;
      foe_ = other.id;
    }
  });
}

// This passes over the whole mirror, so it is rare: a thousand bots share one core.
void Bot::look_for_loot(const Client& client, const Ground& body) {
  if (now_ < next_search_ || route_.fetching()) return;
  next_search_ = after(1.5, 2.5, client.rate());
  const Mirror& mirror = client.mirror();
  const int slots = client.catalog().type(mirror.find(client.avatar())->type).slots;
  if (std::ssize(in_slots(client)) >= slots) return;

  // A salted hash picks at random, whatever order the mirror is in.
  const std::uint64_t salt = random_.next();
  std::uint64_t best = 0;
  for (const auto& [id, entity] : mirror.entities()) {
    const auto* ground = std::get_if<Ground>(&entity.location);
    if (ground == nullptr || ground->floor != body.floor || !route_.in_range(ground->at)) continue;
    const std::uint64_t appeal = mix(salt, raw(id));
    if (appeal > best && distance(ground->at, body.at) > nearest_loot_metres &&
        is_loot(client.catalog().type(entity.type), entity.state) &&
        client.map().clear_between(body.at, ground->at, body.floor)) {
      best = appeal;
      route_.fetch(ground->at);
    }
  }
}

bool Bot::is_loot(const TypeLook& type, const Bundle& state) const {
  if (type.offer) return state.number(type.offer->stock) > 0;
  const ItemKind kind = keys_->kind_of(type);
  if (kind == ItemKind::gun) return state.number(keys_->loaded) + state.number(keys_->spare) > 0;
  return (kind != ItemKind::useless || is_goods(type)) && state.number(keys_->fuse_start) == 0;
}

void Bot::work_hands(const Client& client, Input& input) {
  const Mirrored* item = client.mirror().equipped_by(client.avatar());
  if (item != nullptr && item->id != in_hands_) {
    in_hands_ = item->id;
    bored_at_ = after(1, 4, client.rate());
  }
  if (item != nullptr && (now_ < bored_at_ || item->state.number(keys_->fuse_start) > 0)) {
    if (const auto button = handle(client, *item)) input.pressed.add(*button);
    return;
  }

  in_hands_ = EntityId::none;
  auto others = in_slots(client);
  std::erase(others, item);
  if (item != nullptr && (others.empty() || random_.chance(drop_chance))) {
    input.pressed.add(Button::drop);
  } else if (!others.empty()) {
    input.select = held(others[random_.below(others.size())]->location)->slot;
  }
}

std::optional<Button> Bot::handle(const Client& client, const Mirrored& item) {
  const ItemKind kind = keys_->kind_of(client.catalog().type(item.type));
  if (kind == ItemKind::gun) return handle_gun(item.state, client.server_tick());
  if (kind == ItemKind::useless && is_goods(client.catalog().type(item.type))) return std::nullopt;
  if (kind == ItemKind::useless) return Button::drop;
  if (kind == ItemKind::explosive && item.state.number(keys_->fuse_start) > 0) {
    throw_at_ = after(0.6, 1, client.rate());
    next_action_ = throw_at_ + client.rate().ticks(0.3);
    return Button::drop;
  }
  if (const Mirrored* foe = client.mirror().find(foe_); kind == ItemKind::melee && foe != nullptr) {
    const Vec2 at = client.drawn(*foe).at;
    if (route_.in_range(at)) route_.fetch(at);
    if (distance(at, client.drawn(*client.mirror().find(client.avatar())).at) > swing_metres)
      return std::nullopt;
  }
  return Button::use;
}

std::optional<Button> Bot::handle_gun(const Bundle& gun, double tick) {
  if (gun.number(keys_->reload_end) > tick) return std::nullopt;
  const bool has_spare = gun.number(keys_->spare) > 0;
  if (gun.number(keys_->loaded) == 0) return has_spare ? Button::reload : Button::drop;
  if (gun.number(keys_->ready) > tick) return std::nullopt;
  return has_spare && random_.chance(early_reload_chance) ? Button::reload : Button::use;
}

Tick Bot::after(double soonest, double latest, TickRate rate) {
  return now_ + rate.ticks(random_.between(soonest, latest));
}

}  // namespace patina
