#include <bit>

#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/catalog/codec.hpp"
#include "proto/catalog/parts.hpp"

namespace patina {
namespace {

class CatalogUnpacker : CatalogChecks {
 public:
  using CatalogChecks::CatalogChecks;

  Result<Catalog> catalog() {
    Catalog read;
    for (const auto& look : whole().types()) read.types.push_back(type(look));
    for (const auto& shape : whole().models()) read.models.push_back(unpack(*this, shape));
    for (const auto& name : whole().keys()) {
      read.keys.push_back({key(name.key()), name.name(), printable(name.label()),
                           choice(name.kind(), KeyName::Kind::tick)});
    }
    read.tints = tints(whole().tints());
    for (const auto& tones : whole().sounds()) read.sounds.push_back(sound(tones));
    std::size_t asset_bytes = 0;
    for (const pb::Asset& file : whole().assets()) {
      const auto hash = AssetHash::from_wire(file.hash());
      require(hash && file.size() > 0 && file.size() <= Asset::max_bytes, "a bad asset");
      asset_bytes += file.size();
      read.assets.push_back({printable(file.name()), hash.value_or(AssetHash()), file.size()});
    }
    require(asset_bytes <= Asset::max_total_bytes && read.assets.size() <= Asset::max_count,
            "too many assets");
    for (const pb::Readout& shown : whole().readouts()) {
      read.readouts.push_back(
          {key(shown.present()), key(shown.key()), printable(shown.label()), shown.text()});
    }
    require(read.readouts.size() <= Readout::max_count, "too many readouts");
    read.stat_changes = stat_changes(whole().stat_changes());
    display(read);
    for (const pb::Action& entry : whole().actions()) read.actions.push_back(action(entry));
    require(read.actions.size() <= ActionRule::max_count, "too many actions");
    for (const pb::Effect& entry : whole().cues()) read.cues.push_back(effect(entry));
    for (const pb::ThemeColor& entry : whole().theme()) {
      if (pb::ThemeColor::Part_IsValid(entry.part()))
        read.theme.colors[static_cast<std::size_t>(entry.part())] = Color::from_rgb(entry.color());
    }
    for (const pb::Translation& entry : whole().translations())
      read.translations.push_back(translation(entry));
    for (const pb::Mood& entry : whole().moods()) read.moods.push_back(unpack(*this, entry));
    read.scenery = unpack(*this, whole().scenery());
    if (!problem().empty()) return fail("the catalog has {}", problem());
    if (!PartCount(read).fits()) return fail("the catalog has too many parts in its looks");
    return read;
  }

 private:
  // Roles that this client does not know are passed over.
  void display(Catalog& read) {
    read.title = printable(truncated(whole().title(), Bundle::max_text_bytes));
    for (int at = 0; at < std::min<int>(whole().roles_size(), role_count); ++at)
      read.assign(static_cast<Role>(at), key(whole().roles(at)));
    for (const pb::Meter& meter : whole().meters()) {
      read.meters.push_back({key(meter.start()), key(meter.end()),
                             choice(meter.kind(), Meter::Kind::task), printable(meter.label()),
                             choice(meter.emphasis(), Emphasis::alarm)});
    }
    for (const pb::Banner& banner : whole().banners()) {
      read.banners.push_back({key(banner.until()), key(banner.subject()), printable(banner.title()),
                              printable(banner.title_with_subject()), printable(banner.detail()),
                              choice(banner.emphasis(), Emphasis::alarm)});
    }
    require(read.meters.size() <= Meter::max_count && read.banners.size() <= Banner::max_count,
            "too many meters or banners");
    for (const pb::Counter& counter : whole().counters())
      read.counters.push_back({key(counter.key()), printable(counter.label())});
    for (const pb::Rarity& rarity : whole().rarities())
      read.rarities.push_back(
          {rarity.name(), printable(rarity.label()), Color::from_rgb(rarity.color())});
    for (const pb::ButtonHint& hint : whole().button_hints()) {
      require(std::has_single_bit(hint.button()) && hint.button() <= Buttons::all, "a bad button");
      read.button_hints.push_back(
          {static_cast<Button>(hint.button()), hint.held(), printable(hint.label())});
    }
    for (const pb::Shortcut& shortcut : whole().shortcuts())
      read.shortcuts.push_back({printable(shortcut.label()), shortcut.verb()});
    require(read.button_hints.size() <= ButtonHint::max_count &&
                read.shortcuts.size() <= Shortcut::max_count,
            "too many hints or shortcuts");
    for (const pb::Verb& verb : whole().verbs()) {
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

  static std::string glyph(const std::string& text) { return printable(truncated(text, 4)); }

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
    Effect read{.cue = key(shown.cue()),
                .animation = {number(shown.animation_seconds())},
                .flash = shown.flash(),
                .tracers = {{},
                            number(shown.tracer_speed()),
                            up_to(shown.tracer_range(), 1e4),
                            Color::from_rgb(shown.tracer_color())},
                .puff = {number(shown.puff_radius()), Color::from_rgb(shown.puff_color()),
                         shown.puff_fiery()},
                .light = {up_to(shown.light_radius(), 1e3), Color::from_rgb(shown.light_color()),
                          up_to(shown.light_seconds(), 1e3)},
                .clip = shown.clip(),
                .leaves_body = shown.leaves_body()};
    if (shown.has_sound()) read.sound = sound_id(shown.sound());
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

  std::vector<Tint> tints(const Repeated<pb::Tint>& list) {
    std::vector<Tint> read;
    for (const pb::Tint& tint : list) {
      read.push_back({key(tint.key()), Color::from_rgb(tint.color()), printable(tint.label()),
                      glyph(tint.mark())});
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
      if (!problem().empty()) break;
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
      read.storage = TypeId{below(look.storage(), whole().types_size(), "a bad type")};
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
        .background = Color::from_rgb(look.background()),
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
        .glyph_color = Color::from_rgb(look.glyph_color()),
        .stat_changes = stat_changes(look.stat_changes()),
        .early_press_ticks = count(look.early_press_ticks(), 0),
        .stance = look.stance(),
        .walk_speed = up_to(look.walk_speed(), 1e3)};
    for (const pb::Stat& stat : look.stats())
      read.stats.push_back({printable(stat.name()), finite(stat.base()), printable(stat.unit())});
    item_rules(look, read);
    if (look.has_countdown()) read.countdown = countdown(look.countdown());
    if (look.has_use()) read.use = use(look.use());
    for (const pb::Effect& shown : look.effects()) read.effects.push_back(effect(shown));
    require(unpack(look.initial(), read.initial).has_value(), "a bad Bundle");
    if (look.has_pad()) read.pad = Color::from_rgb(look.pad());
    for (const std::uint32_t counter : look.counters()) read.counters.push_back(key(counter));
    if (look.has_offer()) {
      read.offer = Offer{TypeId{below(look.offer().type(), whole().types_size(), "a bad type")},
                         key(look.offer().stock())};
    }
    return read;
  }
};

}  // namespace

Result<Catalog> decode_catalog(std::string_view bytes) {
  pb::Catalog message;
  PATINA_TRY(parse(bytes, message));
  return CatalogUnpacker(message).catalog();
}

}  // namespace patina
