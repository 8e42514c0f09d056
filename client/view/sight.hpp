// What one player sees at one moment, and the Bundle keys that the client knows how to show.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/core/client.hpp"
#include "client/view/recolor.hpp"
#include "common/hand_pose.hpp"

namespace patina {

struct Sight {
  const Catalog& catalog;
  const TileMap& map;
  const Mirror& mirror;
  const Mirrored& avatar;  // On the ground.
  double tick = 0;         // The server's, with a fraction.
  double seconds = 0;      // Of any steady clock, for animation.
  std::function<Ground(const Mirrored&)> drawn;
  const Foresight& foresight;
  TickRate rate{};
  const Bundle* globals = nullptr;
  bool map_hidden = false;  // On the player's floor.
  int first_level = 0;
  const Prompt* prompt = nullptr;

  [[nodiscard]] Terrain terrain() const { return {map, mirror.obstacles()}; }
  // For the player's own, these are ahead of the server.
  [[nodiscard]] int selected() const { return foresight.selected(avatar); }
  [[nodiscard]] Bundle state_of(const Mirrored& item) const { return foresight.state_of(item); }
  [[nodiscard]] const Mirrored* in_hands_of(const Mirrored& character) const {
    return &character == &avatar ? foresight.in_hands(mirror, avatar.id)
                                 : mirror.equipped_by(character.id);
  }

  // The tint that decides an entity's colour, or null.
  [[nodiscard]] const Tint* tint_of(const Mirrored& entity) const;
  // The marks and labels of all its tints, such as "⚠ rusty, frozen".
  [[nodiscard]] std::string tint_words(const Mirrored& entity) const;
  // From the colour under `key` in its type's initial state to its own, if those differ.
  [[nodiscard]] std::optional<Recolor> recolor_of(const Mirrored& entity, Key key) const;
  // What is left of its type's countdown, while that runs.
  [[nodiscard]] std::optional<double> ticks_to_go(const Mirrored& entity) const;
};

// None unless the player is in the game. Valid until the client's next `update`.
std::optional<Sight> sight_of(const Client& client, Time now);

// How far from `start` to `end` it is now, or nothing once it is over.
std::optional<double> progress(const Bundle& state, Key start, Key end, double tick);

// A key that the server does not have is Key::none, and reads as zero.
struct ShownKeys {
  explicit ShownKeys(const Catalog& catalog);

  Key name;
  Key health;
  Key max_health;
  Key used;
  Key ready;
  Key reload_start;
  Key reload_end;
  Key fuse_start;
  Key fuse_end;
  Key windup_start;
  Key windup_full;
  Key thrown_at;
  Key respawn_at;
  Key killer;
  Key kills;
  Key browsing;
  Key operating;
  Key operated_by;
  Key next_run;
  Key won_by;
  Key own_color;
  std::vector<KeyName> pouch;  // Each named without its "pouch.PACK:".
};

}  // namespace patina
