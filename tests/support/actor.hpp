// A player in a scenario: a real client, with its controls and what it sees.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "client/core/client.hpp"
#include "common/secure/secure_client.hpp"
#include "tests/support/lossy_network.hpp"

namespace patina {

class Actor {
 public:
  Actor(std::pair<Transport&, LossyNetwork::Connection&> line, const SecureClient::Options& keys,
        Hello hello, Assets* assets);

  // A player stands for its character.
  operator EntityId() const { return client.avatar(); }

  // These take effect in the next tick, on a link without delay.
  void use() { tap(Button::use); }
  void reload() { tap(Button::reload); }
  void drop() { tap(Button::drop); }
  void interact() { tap(Button::interact); }
  void tap(Button button);
  void press(Button button);
  void release(Button button);
  // Of the catalog's actions. `hold` presses those that were not held, and releases the rest.
  void act(ActionBits actions);
  void hold(ActionBits actions);
  // From 1.
  void select(int slot);
  void aim(double degrees);
  void walk(Vec2 direction);
  void stop() { walk({}); }
  // Throws if it cannot be sent.
  void request(std::string verb, std::vector<Argument> arguments = {});

  [[nodiscard]] bool sees(EntityId id) const { return client.mirror().find(id) != nullptr; }
  // These throw if it does not see the entity.
  [[nodiscard]] const Mirrored& view_of(EntityId id) const;
  [[nodiscard]] double number(EntityId id, std::string_view key) const;
  [[nodiscard]] const TypeLook& look_of(EntityId id) const;
  [[nodiscard]] std::optional<Color> tint_of(EntityId id) const;
  [[nodiscard]] std::vector<EntityId> items_of(EntityId holder) const;
  [[nodiscard]] bool ended() const { return client.state() == Client::State::ended; }

  void update(Time now);

  const KeyPair key;
  Transport& wire;  // Below the encryption.
  SecureClient transport;
  LossyNetwork::Connection& connection;
  Client client;
  std::vector<Cue> cues;  // All that it has been shown.
  bool frozen = false;    // It neither reads nor sends.

 private:
  Input held_;
};

}  // namespace patina
