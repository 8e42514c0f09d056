// What one player sees at one moment.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/core/client.hpp"
#include "client/view/models/recolor.hpp"
#include "common/space/hand_pose.hpp"

namespace patina {

struct ViewContext {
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
  std::string_view refusal{};
  const std::map<std::string, Widget>* windows = nullptr;

  [[nodiscard]] Terrain terrain() const { return {map, mirror.obstacles()}; }
  // For the player's own, these are ahead of the server.
  [[nodiscard]] int selected() const { return foresight.selected(avatar); }
  [[nodiscard]] Bundle state_of(const Mirrored& item) const { return foresight.state_of(item); }
  [[nodiscard]] const Mirrored* in_hands_of(const Mirrored& character) const {
    return &character == &avatar ? foresight.in_hands(mirror, avatar.id)
                                 : mirror.equipped_by(character.id);
  }

  // Empty if it has none.
  [[nodiscard]] std::string name_of(const Mirrored& entity) const;
  // Its own, or else its type's.
  [[nodiscard]] std::string label_of(const Mirrored& entity) const;
  // The same with the quantity of a stack, such as "Scrap × 5".
  [[nodiscard]] std::string caption_of(const Mirrored& entity) const;
  // Null if it has none.
  [[nodiscard]] const RarityLook* rarity_of(const Mirrored& item) const;
  // Its name, or else its label.
  [[nodiscard]] std::string title_of(const Mirrored& entity) const;
  // The meter of a wind-up that the character is in, or null.
  [[nodiscard]] const Meter* wind_up_of(const Mirrored& character) const;
  // How full that is, from 0 to 1.
  [[nodiscard]] double wind_up_share(const Mirrored& character) const;
  // The tint that decides an entity's colour, or null.
  [[nodiscard]] const Tint* tint_of(const Mirrored& entity) const;
  // The marks and labels of all its tints, such as "⚠ rusty, frozen".
  [[nodiscard]] std::string tint_words(const Mirrored& entity) const;
  // From the colour in its type's initial state to its own, if those differ.
  [[nodiscard]] std::optional<Recolor> recolor_of(const Mirrored& entity) const;
  // What is left of its type's countdown, while that runs.
  [[nodiscard]] std::optional<double> ticks_to_go(const Mirrored& entity) const;
};

// None unless the player is in the game. Valid until the client's next `update`.
std::optional<ViewContext> context_of(const Client& client, Time now);

// How far from `start` to `end` it is now, or nothing once it is over.
std::optional<double> progress(const Bundle& state, Key start, Key end, double tick);

}  // namespace patina
