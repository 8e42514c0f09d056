// The part of the catalog that tells a client what the fields mean, so that it knows none by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/actions.hpp"
#include "common/ids.hpp"
#include "common/input.hpp"
#include "common/request.hpp"

namespace patina {

// What a client itself does with a field. proto/catalog.proto describes each.
enum class Role : std::uint8_t {
  name,
  health,
  max_health,
  color,
  speed,
  radius,
  inert,
  solid,
  selected_slot,
  hands_ready,
  use_cue,
  used,
  ready,
  operating,
  operated_by,
  open_container,
  arc_start,
  quantity,
  rotated,
  label,
  rarity,
  modifiers,
  weight_limit,
  trade_asker,
  actions,
};
inline constexpr std::size_t role_count = raw(Role::actions) + 1;

// The keys in each Bundle of the list under Role::modifiers.
namespace modifier_keys {
inline constexpr Key source{1};
inline constexpr Key stat{2};
inline constexpr Key flat{3};
inline constexpr Key multiplier{4};
inline constexpr Key end{5};
}  // namespace modifier_keys

// The same under Role::actions.
namespace action_keys {
inline constexpr Key name{1};
inline constexpr Key ready{2};
inline constexpr Key held{3};
inline constexpr Key latched{4};
inline constexpr Key dash_steps{5};
inline constexpr Key heading{6};
}  // namespace action_keys

struct KeyName {
  enum class Kind : std::uint8_t { number, flag, text, entity, tick };

  Key key{};
  std::string name;
  std::string label{};  // If it has one, an item's tooltip has a line for it.
  Kind kind = Kind::number;
};

// The client picks the colour.
enum class Emphasis : std::uint8_t { plain, busy, highlight, alarm };

// A bar that fills from the tick under `start` to the one under `end`.
struct Meter {
  static constexpr std::size_t max_count = 32;

  enum class Kind : std::uint8_t {
    progress,   // On an item's card, until it is full.
    countdown,  // The same, but it empties, and gives the seconds left.
    wind_up,    // A character's: its hands draw back, and it stays full until `start` is gone.
    task,       // A character's, for its own player, until it is full.
  };

  Key start{};
  Key end{};
  Kind kind = Kind::progress;
  std::string label{};
  Emphasis emphasis = Emphasis::plain;
};

// Shown while the player's own Bundle, or the globals, have a tick under `until`.
struct Banner {
  static constexpr std::size_t max_count = 16;

  Key until{};
  Key subject{};  // Text, or an entity other than the player.
  std::string title{};
  std::string title_with_subject{};  // The subject takes the place of {}.
  std::string detail{};              // The seconds left do.
  Emphasis emphasis = Emphasis::plain;
};

// One of the player's own numbers, listed beside its health while it is above 0.
struct Counter {
  Key key{};
  std::string label{};
};

// A line among the key hints, for what a button does in this game.
struct ButtonHint {
  static constexpr std::size_t max_count = 8;

  Button button = Button::use;
  bool held = false;
  std::string label{};
};

// A button on the inventory screen, which asks for a verb without arguments.
struct Shortcut {
  static constexpr std::size_t max_count = 8;

  std::string label{};
  std::string verb{};
};

// Something from content that a player does with a key.
struct ActionLook {
  static constexpr std::size_t max_keys = 3;

  std::string name{};  // pack:id
  std::string label{};
  std::vector<std::string> keys{};  // Unless the player has chosen others.
  ActionRule rule{};
};

// The game's texts in one language. In a text, {1} to {9} stand for parts that vary.
struct Translation {
  std::string language{};  // In lower case, such as "de" or "pt-br".
  std::map<std::string, std::string, std::less<>> texts{};
};

struct VerbLook {
  std::string name{};
  std::vector<ArgumentKind> kinds{};
};

}  // namespace patina
