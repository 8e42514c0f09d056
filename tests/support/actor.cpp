#include "tests/support/actor.hpp"

#include <stdexcept>

namespace patina {
namespace {

SecureClient::Options with_password(SecureClient::Options options, const Hello& hello) {
  options.password = hello.password;
  return options;
}

}  // namespace

Actor::Actor(std::pair<Transport&, LossyNetwork::Connection&> line,
             const SecureClient::Options& keys, Hello hello, Assets* assets)
    : key(keys.key),
      wire(line.first),
      transport(wire, with_password(keys, hello)),
      connection(line.second),
      client(transport, std::move(hello), assets) {}

void Actor::tap(Button button) {
  Input input = held_;
  input.pressed.add(button);
  client.steer(input);
}

void Actor::press(Button button) {
  held_.held.add(button);
  tap(button);
}

void Actor::release(Button button) {
  held_.held.remove(button);
  client.steer(held_);
}

void Actor::act(ActionBits actions) {
  Input input = held_;
  input.actions_pressed = actions;
  client.steer(input);
}

void Actor::hold(ActionBits actions) { act(actions & ~std::exchange(held_.actions_held, actions)); }

void Actor::select(int slot) {
  Input input = held_;
  input.select = static_cast<Slot>(slot - 1);
  client.steer(input);
}

void Actor::aim(double degrees) {
  held_.aim = Angle::from_degrees(degrees);
  client.steer(held_);
}

void Actor::walk(Vec2 direction) {
  held_.move = direction;
  client.steer(held_);
}

void Actor::request(std::string verb, std::vector<Argument> arguments) {
  const auto sent = client.request({std::move(verb), std::move(arguments)});
  if (!sent) throw std::runtime_error(sent.error());
}

const Mirrored& Actor::view_of(EntityId id) const {
  if (!sees(id)) throw std::runtime_error(fmt::format("{} is not in view", raw(id)));
  return *client.mirror().find(id);
}

double Actor::number(EntityId id, std::string_view key_name) const {
  if (client.catalog().key(key_name) == Key::none) {
    throw std::runtime_error(fmt::format("the catalog has no key '{}'", key_name));
  }
  return view_of(id).state.number(client.catalog().key(key_name));
}

const TypeLook& Actor::look_of(EntityId id) const {
  return client.catalog().type(view_of(id).type);
}

std::optional<Color> Actor::tint_of(EntityId id) const {
  const auto tints = client.catalog().tints_of(view_of(id).type, view_of(id).state);
  if (tints.empty()) return std::nullopt;
  return tints.front()->color;
}

std::vector<EntityId> Actor::items_of(EntityId holder) const {
  std::vector<EntityId> items;
  for (const Mirrored* item : client.mirror().carried_by(holder)) items.push_back(item->id);
  return items;
}

void Actor::update(Time now) {
  if (frozen) return;
  client.update(now);
  for (const Cue& cue : client.take_cues()) cues.push_back(cue);
}

}  // namespace patina
