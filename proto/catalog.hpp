// How things look. The server sends this on joining, so a client needs no content files.
// Lengths are metres; +x is forward, +y left and +z up.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/geometry.hpp"
#include "common/items/compartment.hpp"
#include "common/result.hpp"
#include "proto/bundle.hpp"
#include "proto/catalog/display.hpp"
#include "proto/catalog/models.hpp"
#include "proto/catalog/scenery.hpp"

namespace patina {

// An entity whose Bundle has `key` is drawn in this colour, and described by the label.
struct Tint {
  Key key{};
  Color color{};
  std::string label{};
  std::string mark{};  // One character, or none.
};

// A number of an item's, to be explained: (base + each flat) x each multiplier.
struct Stat {
  std::string name{};
  double base = 0;
  std::string unit{};
};

// What a stat gets while the entity's Bundle has `key`.
struct StatChange {
  Key key{};
  std::string label{};
  std::string stat{};
  double flat = 0;
  double multiplier = 1;
};

// While there is a tick under `start`, the entity will be `label` this many ticks after it.
struct Countdown {
  Key start{};
  double ticks = 1;
  std::string label{};
};

// While the value under `stock` is above 0, an item of this type is shown above the entity.
struct Offer {
  TypeId type{};
  Key stock{};
};

enum class Wave : std::uint8_t { noise, sine, square };

// It starts at once and dies away, while its pitch glides. For noise, the pitch is a filter's.
struct Tone {
  static constexpr float max_seconds = 5;

  Wave wave = Wave::sine;
  float from_hertz = 440;
  float to_hertz = 440;
  float seconds = 0.1F;
  float delay_seconds = 0;
  float volume = 1;
};

struct Sound {
  static constexpr std::size_t max_tones = 16;

  std::vector<Tone> tones{};
  std::optional<AssetId> asset{};  // In their place.
};

// Where the hands and what they hold are, from their rest, at a share of an animation.
struct Keyframe {
  float at = 0;
  Vec3 offset{};
  Vec3 turn{};
};

// It starts and ends at rest.
struct Animation {
  float seconds = 0;
  std::vector<Keyframe> keyframes{};  // By rising `at`.
};

// Streaks from the muzzle, as far as the first thing in their way.
struct Tracers {
  std::vector<float> degrees{};  // One for each, to the left of the aim.
  float speed = 0;
  float range = 0;
  Color color{};
};

// A ball that grows and throws out sparks.
struct Puff {
  float radius = 0;
  Color color{};
  bool fiery = false;
};

// It shines on what is near, and fades.
struct Light {
  float radius = 0;
  Color color{};
  float seconds = 0;
};

// How a type shows one kind of cue.
struct Effect {
  Key cue{};
  std::optional<SoundId> sound{};
  Animation animation{};
  bool flash = false;  // At the muzzle.
  Tracers tracers{};
  Puff puff{};
  Light light{};
  std::string clip{};        // A role of the source's model, in place of the cue's own.
  bool leaves_body = false;  // The type's model plays its death where the cue is.
};

// Enough for a client to guess whether a press will use an item, and to show that at once.
struct UseHint {
  std::vector<Gate> needs{};
  Key spends{};  // Goes down by 1 with each use.
  bool automatic = false;
  int cooldown_ticks = 0;
  int repeats = 0;  // That follow by themselves.
  int repeat_ticks = 0;
};

struct TypeLook {
  static constexpr std::size_t max_description_bytes = 400;

  std::string name{};  // pack:id
  std::string label{};
  bool item = false;  // Can be carried.
  Bundle initial{};   // What everyone may see of a fresh instance.

  View ground{};
  View hand{};  // An item: itself in a hand. A character: its hands.
  View inventory{};
  std::optional<Color> pad{};    // Beneath it on the ground.
  Color background{52, 60, 72};  // Behind its inventory picture.
  Footprint footprint{};         // The shape of that picture.
  std::vector<Key> counters{};   // Numbers shown with that picture, such as loaded and spare.
  std::vector<Tint> tints{};     // These replace the catalog's for the same key.
  Vec3 muzzle{};                 // Where an item flashes, from the hand that holds it.

  int slots = 0;  // Of its inventory.
  Vec3 hands{};   // Where a character's hands are, from its feet.
  std::optional<Offer> offer{};
  bool shows_stored = false;  // What it stores is shown above it.

  int grid_columns = 0;  // If above 0, its slots are the cells of a grid.
  Vec2 body{};           // Half of its extent along x and y, facing 0°. Zero if nothing can hit it.
  bool round = false;    // The body is a disc of radius `body.x`.
  double length = 0;     // How far an item reaches from the middle of the one who holds it.
  std::string verb{};    // What the interact key does to it, such as "open".
  std::optional<UseHint> use{};
  std::vector<Effect> effects{};
  std::string glyph{};  // One character for the minimap, or none.
  Color glyph_color{};
  std::vector<Stat> stats{};
  std::vector<StatChange> stat_changes{};  // These replace the catalog's for the same key.
  std::optional<Countdown> countdown{};
  // A character's press this long before its item is ready still counts.
  int early_press_ticks = 0;

  std::string description{};
  ItemTraits traits{};
  std::vector<Compartment> compartments{};
  View worn{};  // As gear, from its compartment's anchor.
  std::vector<StatChange>
      modifiers{};                  // Of its holder's stats, while it is gear. They have no key.
  bool modifies_holder = false;     // It also counts as gear in the hands.
  std::optional<TypeId> storage{};  // A stash: opening it shows the player's item of this type.
  double trade_range = 0;           // 0 for a character that does not trade.
  std::string stance{};             // A role of its holder's model, while it is in the hands.
  float walk_speed = 0;             // At which its clips and strides have their own pace.

  // Null if it has none for that cue.
  [[nodiscard]] const Effect* effect(Key cue) const;
};

// A value for the screen, shown while the globals or the player's own Bundle have `present`.
struct Readout {
  static constexpr std::size_t max_count = 16;

  Key present{};
  Key key{};
  std::string label{};
  bool text = false;  // Or else it is a number.
};

// Of an item whose Role::rarity has this name.
struct RarityLook {
  std::string name{};
  std::string label{};
  Color color{};
};

// The colours of windows. The client has its own for any that is not given.
struct Theme {
  enum class Part : std::uint8_t {
    panel,
    border,
    text,
    faint,
    heading,
    good,
    bad,
    control,
    accent
  };
  static constexpr std::array names{"panel", "border", "text",    "faint", "heading",
                                    "good",  "bad",    "control", "accent"};

  std::array<std::optional<Color>, names.size()> colors{};

  [[nodiscard]] Color color(Part part, Color usual) const {
    return colors[raw(part)].value_or(usual);
  }
};

// Once decoded, every id in it is valid and every number finite.
struct Catalog {
  static constexpr std::size_t max_bytes = std::size_t{4} * 1024 * 1024;

  std::vector<TypeLook> types{};
  std::vector<Model> models{};
  std::vector<KeyName> keys{};
  std::vector<Tint> tints{};
  std::vector<Sound> sounds{};
  std::vector<Asset> assets{};
  std::vector<Readout> readouts{};
  std::vector<StatChange> stat_changes{};
  std::string title{};  // Of the game.
  std::array<Key, role_count> roles{};
  std::vector<Meter> meters{};    // Of several that apply, the last is shown.
  std::vector<Banner> banners{};  // Of these, the first.
  std::vector<Counter> counters{};
  std::vector<VerbLook> verbs{};
  std::vector<RarityLook> rarities{};
  std::vector<ButtonHint> button_hints{};
  std::vector<Shortcut> shortcuts{};
  std::vector<ActionLook> actions{};
  std::vector<Effect> cues{};  // Those that look the same whatever they happen to.
  Theme theme{};
  std::vector<Translation> translations{};
  std::vector<Mood> moods{};
  Scenery scenery{};  // Of the map that is being played.

  void assign(Role role, Key field) { roles[raw(role)] = field; }
  // Key::none, which reads as zero, if the game has no such field.
  [[nodiscard]] Key key(Role role) const { return roles[raw(role)]; }
  [[nodiscard]] const TypeLook& type(TypeId id) const { return types[raw(id)]; }
  [[nodiscard]] const Model& model(ModelId id) const { return models[raw(id)]; }
  // By full name, such as "loaded" or "pack:condition". Key::none if there is none.
  [[nodiscard]] Key key(std::string_view name) const;
  // Empty if there is no such key.
  [[nodiscard]] std::string_view name_of(Key key) const;
  // Null if neither the type nor `cues` has one.
  [[nodiscard]] const Effect* effect(TypeId id, Key cue) const;
  // The tints that apply to an entity, the type's own first.
  [[nodiscard]] std::vector<const Tint*> tints_of(TypeId id, const Bundle& state) const;
};

std::string encode(const Catalog& catalog);
Result<Catalog> decode_catalog(std::string_view bytes);

}  // namespace patina
