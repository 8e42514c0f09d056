#include <bit>
#include <cmath>

#include "catalog.pb.h"
#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/catalog.hpp"

namespace patina {
namespace {

template <class T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

// Reads on past a bad value and remembers the first, which keeps each field to one line.
class CatalogUnpacker {
 public:
  explicit CatalogUnpacker(const pb::Catalog& message) : message_(message) {}

  Result<Catalog> catalog() {
    Catalog read;
    for (const auto& look : message_.types()) read.types.push_back(type(look));
    for (const auto& shape : message_.models()) read.models.push_back(model(shape));
    for (const auto& name : message_.keys()) {
      read.keys.push_back({key(name.key()), name.name(), printable(name.label()),
                           choice(name.kind(), KeyName::Kind::tick)});
    }
    read.tints = tints(message_.tints());
    for (const auto& tones : message_.sounds()) read.sounds.push_back(sound(tones));
    std::size_t asset_bytes = 0;
    for (const pb::Asset& file : message_.assets()) {
      const auto hash = AssetHash::from_wire(file.hash());
      require(hash && file.size() > 0 && file.size() <= Asset::max_bytes, "a bad asset");
      asset_bytes += file.size();
      read.assets.push_back({printable(file.name()), hash.value_or(AssetHash()), file.size()});
    }
    require(asset_bytes <= Asset::max_total_bytes && read.assets.size() <= Asset::max_count,
            "too many assets");
    for (const pb::Readout& shown : message_.readouts()) {
      read.readouts.push_back(
          {key(shown.present()), key(shown.key()), printable(shown.label()), shown.text()});
    }
    require(read.readouts.size() <= Readout::max_count, "too many readouts");
    read.stat_changes = stat_changes(message_.stat_changes());
    display(read);
    for (const pb::Action& entry : message_.actions()) read.actions.push_back(action(entry));
    require(read.actions.size() <= ActionRule::max_count, "too many actions");
    for (const pb::Effect& entry : message_.cues()) read.cues.push_back(effect(entry));
    for (const pb::ThemeColor& entry : message_.theme()) {
      if (pb::ThemeColor::Part_IsValid(entry.part()))
        read.theme.colors[static_cast<std::size_t>(entry.part())] = color(entry.color());
    }
    for (const pb::Translation& entry : message_.translations())
      read.translations.push_back(translation(entry));
    if (!problem_.empty()) return fail("the catalog has {}", problem_);
    return read;
  }

 private:
  void require(bool holds, std::string_view problem) {
    if (!holds && problem_.empty()) problem_ = problem;
  }

  std::uint32_t below(std::uint32_t value, int limit, std::string_view problem) {
    require(value < static_cast<std::uint32_t>(limit), problem);
    return value;
  }

  Key key(std::uint32_t value) { return static_cast<Key>(below(value, 1 << 16, "a bad key")); }

  template <class Enum>
  Enum choice(int value, Enum last) {
    require(value >= 0 && value <= raw(last), "an unknown choice");
    return static_cast<Enum>(value);
  }

  // Roles that this client does not know are passed over.
  void display(Catalog& read) {
    read.title = printable(truncated(message_.title(), Bundle::max_text_bytes));
    for (int at = 0; at < std::min<int>(message_.roles_size(), role_count); ++at)
      read.assign(static_cast<Role>(at), key(message_.roles(at)));
    for (const pb::Meter& meter : message_.meters()) {
      read.meters.push_back({key(meter.start()), key(meter.end()),
                             choice(meter.kind(), Meter::Kind::task), printable(meter.label()),
                             choice(meter.emphasis(), Emphasis::alarm)});
    }
    for (const pb::Banner& banner : message_.banners()) {
      read.banners.push_back({key(banner.until()), key(banner.subject()), printable(banner.title()),
                              printable(banner.title_with_subject()), printable(banner.detail()),
                              choice(banner.emphasis(), Emphasis::alarm)});
    }
    require(read.meters.size() <= Meter::max_count && read.banners.size() <= Banner::max_count,
            "too many meters or banners");
    for (const pb::Counter& counter : message_.counters())
      read.counters.push_back({key(counter.key()), printable(counter.label())});
    for (const pb::Rarity& rarity : message_.rarities())
      read.rarities.push_back({rarity.name(), printable(rarity.label()), color(rarity.color())});
    for (const pb::ButtonHint& hint : message_.button_hints()) {
      require(std::has_single_bit(hint.button()) && hint.button() <= Buttons::all, "a bad button");
      read.button_hints.push_back(
          {static_cast<Button>(hint.button()), hint.held(), printable(hint.label())});
    }
    for (const pb::Shortcut& shortcut : message_.shortcuts())
      read.shortcuts.push_back({printable(shortcut.label()), shortcut.verb()});
    require(read.button_hints.size() <= ButtonHint::max_count &&
                read.shortcuts.size() <= Shortcut::max_count,
            "too many hints or shortcuts");
    for (const pb::Verb& verb : message_.verbs()) {
      std::vector<ArgumentKind>& kinds = read.verbs.emplace_back(VerbLook{verb.name()}).kinds;
      for (const int kind : verb.kinds()) kinds.push_back(choice(kind, ArgumentKind::text));
    }
  }

  ActionLook action(const pb::Action& entry) {
    require(entry.keys_size() <= int{ActionLook::max_keys}, "too many keys");
    ActionLook read{printable(entry.name()),
                    printable(entry.label()),
                    {},
                    {entry.held(), entry.cooldown_ticks(),
                     up_to(entry.pace(), ActionRule::max_pace), count(entry.dash_steps(), 0)}};
    for (const std::string& name : entry.keys()) read.keys.push_back(printable(name));
    return read;
  }

  Translation translation(const pb::Translation& entry) {
    Translation read{printable(entry.language())};
    require(entry.originals_size() == entry.texts_size(), "a bad translation");
    for (int at = 0; at < std::min(entry.originals_size(), entry.texts_size()); ++at)
      read.texts.emplace(entry.originals(at), printable_lines(entry.texts(at)));
    return read;
  }

  int count(std::uint32_t value, std::uint32_t least) {
    require(value >= least, "an empty footprint");
    return static_cast<int>(below(value, 1 << 16, "a size out of range"));
  }

  float number(float value) {
    require(std::abs(value) <= 1e6F, "a number out of range");
    return value;
  }

  Vec3 vector(const pb::Vec3& v) { return {number(v.x()), number(v.y()), number(v.z())}; }

  static Color color(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }

  template <class Number>
  Number up_to(Number value, double limit) {
    require(value >= 0 && value <= limit, "a number out of range");
    return value;
  }

  AssetId asset(std::uint32_t value) {
    return AssetId{below(value, message_.assets_size(), "a bad asset")};
  }

  double finite(double value) {
    require(std::isfinite(value), "a number out of range");
    return value;
  }

  static std::string glyph(const std::string& text) { return printable(truncated(text, 4)); }

  Gate gate(const pb::Gate& range) {
    return {key(range.key()), finite(range.min()), finite(range.max())};
  }

  std::vector<StatChange> stat_changes(const Repeated<pb::StatChange>& list) {
    std::vector<StatChange> read;
    for (const pb::StatChange& change : list) {
      read.push_back({key(change.key()), printable(change.label()), printable(change.stat()),
                      finite(change.flat()), finite(change.multiplier())});
    }
    return read;
  }

  Countdown countdown(const pb::Countdown& count) {
    require(count.ticks() >= 1, "a number out of range");
    return {key(count.start()), finite(count.ticks()), printable(count.label())};
  }

  Sound sound(const pb::Sound& tones) {
    Sound read;
    if (tones.has_asset()) read.asset = asset(tones.asset());
    for (const pb::Tone& tone : tones.tones()) {
      require(pb::Tone::Wave_IsValid(tone.wave()), "an unknown wave");
      read.tones.push_back({static_cast<Wave>(tone.wave()), up_to(tone.from_hertz(), 1e5),
                            up_to(tone.to_hertz(), 1e5), up_to(tone.seconds(), Tone::max_seconds),
                            up_to(tone.delay_seconds(), Tone::max_seconds),
                            up_to(tone.volume(), 1)});
    }
    require(read.tones.size() <= Sound::max_tones, "a sound of too many tones");
    return read;
  }

  Effect effect(const pb::Effect& shown) {
    Effect read{
        .cue = key(shown.cue()),
        .animation = {number(shown.animation_seconds())},
        .flash = shown.flash(),
        .tracers = {{},
                    number(shown.tracer_speed()),
                    up_to(shown.tracer_range(), 1e4),
                    color(shown.tracer_color())},
        .puff = {number(shown.puff_radius()), color(shown.puff_color()), shown.puff_fiery()},
        .light = {up_to(shown.light_radius(), 1e3), color(shown.light_color()),
                  up_to(shown.light_seconds(), 1e3)}};
    if (shown.has_sound())
      read.sound = SoundId{below(shown.sound(), message_.sounds_size(), "a bad sound")};
    for (const pb::Keyframe& keyframe : shown.keyframes()) {
      read.animation.keyframes.push_back(
          {up_to(keyframe.at(), 1), vector(keyframe.offset()), vector(keyframe.turn())});
    }
    for (const float degrees : shown.tracer_degrees())
      read.tracers.degrees.push_back(number(degrees));
    return read;
  }

  UseHint use(const pb::UseHint& hint) {
    UseHint read{{},
                 key(hint.spends()),
                 hint.automatic(),
                 count(hint.cooldown_ticks(), 0),
                 count(hint.repeats(), 0),
                 count(hint.repeat_ticks(), 0)};
    for (const pb::Gate& range : hint.needs()) read.needs.push_back(gate(range));
    return read;
  }

  View view(const Repeated<pb::Piece>& pieces) {
    View read;
    for (const pb::Piece& piece : pieces) {
      read.push_back({.model = ModelId{below(piece.model(), message_.models_size(), "a bad model")},
                      .offset = vector(piece.offset()),
                      .turn = vector(piece.turn()),
                      .scale = number(piece.scale())});
      if (piece.has_when()) read.back().when = gate(piece.when());
    }
    return read;
  }

  std::vector<Tint> tints(const Repeated<pb::Tint>& list) {
    std::vector<Tint> read;
    for (const pb::Tint& tint : list) {
      read.push_back(
          {key(tint.key()), color(tint.color()), printable(tint.label()), glyph(tint.mark())});
    }
    return read;
  }

  Model model(const pb::Model& shape) {
    Model read{printable(shape.name()), {}};
    if (shape.has_asset()) read.asset = asset(shape.asset());
    for (const pb::Solid& solid : shape.solids()) {
      require(pb::Solid::Shape_IsValid(solid.shape()), "an unknown shape");
      read.solids.push_back({static_cast<Shape>(solid.shape()), vector(solid.size()),
                             vector(solid.offset()), vector(solid.turn()), color(solid.color())});
    }
    return read;
  }

  Milligrams weight(std::uint64_t milligrams, double limit) {
    up_to(static_cast<double>(milligrams), limit);
    return static_cast<Milligrams>(milligrams);
  }

  std::vector<Compartment> compartments(const Repeated<pb::Compartment>& list) {
    std::vector<Compartment> read;
    int first = 0;
    for (const pb::Compartment& message : list) {
      const Vec3 anchor = vector(message.anchor());
      const Compartment& compartment = read.emplace_back(
          Compartment{.kind = choice(message.kind(), Compartment::Kind::stash),
                      .label = printable(message.label()),
                      .first = static_cast<Slot>(first),
                      .slots = count(message.slots(), 0),
                      .columns = count(message.columns(), 0),
                      .accepts = {message.accepts().begin(), message.accepts().end()},
                      .rejects = {message.rejects().begin(), message.rejects().end()},
                      .max_weight = weight(message.max_milligrams(), 1e15),
                      .anchor = {anchor.x, anchor.y, anchor.z}});
      if (!problem_.empty()) break;
      constexpr int side = Compartment::max_grid_side;
      first += compartment.slots;
      require(read.size() <= Compartment::max_count && first < 1 << 16 &&
                  compartment.columns <= side && compartment.rows() <= side &&
                  (compartment.columns > 0
                       ? compartment.slots == compartment.columns * compartment.rows()
                       : compartment.slots <= Input::max_slots),
              "a bad compartment");
    }
    return read;
  }

  void item_rules(const pb::TypeLook& look, TypeLook& read) {
    read.description = printable(truncated(look.description(), TypeLook::max_description_bytes));
    read.traits = {static_cast<int>(
                       std::max(below(look.stack(), ItemTraits::max_stack + 1, "a bad stack"), 1U)),
                   weight(look.milligrams(), 1e11),
                   {look.tags().begin(), look.tags().end()},
                   printable(look.worn_on()),
                   look.is_stash()};
    read.compartments = compartments(look.compartments());
    read.worn = view(look.worn());
    read.modifiers = stat_changes(look.modifiers());
    read.modifies_holder = look.modifies_holder();
    if (look.has_storage())
      read.storage = TypeId{below(look.storage(), message_.types_size(), "a bad type")};
    read.trade_range = up_to(look.trade_range(), 1e4);
    require(std::max(read.footprint.width, read.footprint.height) <= Compartment::max_grid_side,
            "a size out of range");
  }

  TypeLook type(const pb::TypeLook& look) {
    TypeLook read{
        .name = printable(look.name()),
        .label = printable(look.label()),
        .item = look.item(),
        .ground = view(look.ground()),
        .hand = view(look.hand()),
        .inventory = view(look.inventory()),
        .background = color(look.background()),
        .footprint = {count(look.footprint_width(), 1), count(look.footprint_height(), 1)},
        .tints = tints(look.tints()),
        .muzzle = vector(look.muzzle()),
        .slots = count(look.slots(), 0),
        .hands = vector(look.hands()),
        .shows_stored = look.shows_stored(),
        .grid_columns = count(look.grid_columns(), 0),
        .body = {up_to(look.body_x(), 100), up_to(look.body_y(), 100)},
        .round = look.round(),
        .length = up_to(look.length(), 100),
        .verb = printable(look.verb()),
        .glyph = glyph(look.glyph()),
        .glyph_color = color(look.glyph_color()),
        .stat_changes = stat_changes(look.stat_changes()),
        .early_press_ticks = count(look.early_press_ticks(), 0)};
    for (const pb::Stat& stat : look.stats())
      read.stats.push_back({printable(stat.name()), finite(stat.base()), printable(stat.unit())});
    item_rules(look, read);
    if (look.has_countdown()) read.countdown = countdown(look.countdown());
    if (look.has_use()) read.use = use(look.use());
    for (const pb::Effect& shown : look.effects()) read.effects.push_back(effect(shown));
    require(unpack(look.initial(), read.initial).has_value(), "a bad Bundle");
    if (look.has_pad()) read.pad = color(look.pad());
    for (const std::uint32_t counter : look.counters()) read.counters.push_back(key(counter));
    if (look.has_offer()) {
      read.offer = Offer{TypeId{below(look.offer().type(), message_.types_size(), "a bad type")},
                         key(look.offer().stock())};
    }
    return read;
  }

  const pb::Catalog& message_;
  std::string problem_;
};

}  // namespace

Result<Catalog> decode_catalog(std::string_view bytes) {
  pb::Catalog message;
  PATINA_TRY(parse(bytes, message));
  return CatalogUnpacker(message).catalog();
}

}  // namespace patina
