#include "proto/bundle_codec.hpp"
#include "proto/catalog/codec.hpp"

namespace patina {
namespace {

using patina::pack;

void pack(const Sound& sound, pb::Sound& message) {
  if (sound.asset) message.set_asset(raw(*sound.asset));
  for (const Tone& tone : sound.tones) {
    pb::Tone& part = *message.add_tones();
    part.set_wave(static_cast<pb::Tone::Wave>(tone.wave));
    part.set_from_hertz(tone.from_hertz);
    part.set_to_hertz(tone.to_hertz);
    part.set_seconds(tone.seconds);
    part.set_delay_seconds(tone.delay_seconds);
    part.set_volume(tone.volume);
  }
}

void pack(const Effect& effect, pb::Effect& message) {
  message.set_cue(raw(effect.cue));
  if (effect.sound) message.set_sound(raw(*effect.sound));
  message.set_animation_seconds(effect.animation.seconds);
  for (const auto& [at, offset, turn] : effect.animation.keyframes) {
    pb::Keyframe& keyframe = *message.add_keyframes();
    keyframe.set_at(at);
    pack(offset, *keyframe.mutable_offset());
    pack(turn, *keyframe.mutable_turn());
  }
  message.set_flash(effect.flash);
  for (const float degrees : effect.tracers.degrees) message.add_tracer_degrees(degrees);
  message.set_tracer_speed(effect.tracers.speed);
  message.set_tracer_range(effect.tracers.range);
  message.set_tracer_color(effect.tracers.color.to_rgb());
  message.set_puff_radius(effect.puff.radius);
  message.set_puff_color(effect.puff.color.to_rgb());
  message.set_puff_fiery(effect.puff.fiery);
  message.set_light_radius(effect.light.radius);
  message.set_light_color(effect.light.color.to_rgb());
  message.set_light_seconds(effect.light.seconds);
  message.set_clip(effect.clip);
  message.set_leaves_body(effect.leaves_body);
}

void pack(const UseHint& use, pb::UseHint& message) {
  for (const Gate& gate : use.needs) pack(gate, *message.add_needs());
  message.set_spends(raw(use.spends));
  message.set_automatic(use.automatic);
  message.set_cooldown_ticks(static_cast<std::uint32_t>(use.cooldown_ticks));
  message.set_repeats(static_cast<std::uint32_t>(use.repeats));
  message.set_repeat_ticks(static_cast<std::uint32_t>(use.repeat_ticks));
}

void pack(const std::vector<Tint>& tints, Repeated<pb::Tint>& messages) {
  for (const Tint& tint : tints) {
    pb::Tint& message = *messages.Add();
    message.set_key(raw(tint.key));
    message.set_color(tint.color.to_rgb());
    message.set_label(tint.label);
    message.set_mark(tint.mark);
  }
}

void pack(const Stat& stat, pb::Stat& message) {
  message.set_name(stat.name);
  message.set_base(stat.base);
  message.set_unit(stat.unit);
}

void pack(const StatChange& change, pb::StatChange& message) {
  message.set_key(raw(change.key));
  message.set_label(change.label);
  message.set_stat(change.stat);
  message.set_flat(change.flat);
  message.set_multiplier(change.multiplier);
}

void pack(const Countdown& countdown, pb::Countdown& message) {
  message.set_start(raw(countdown.start));
  message.set_ticks(countdown.ticks);
  message.set_label(countdown.label);
}

void pack(const Compartment& compartment, pb::Compartment& message) {
  message.set_kind(static_cast<pb::Compartment::Kind>(compartment.kind));
  message.set_label(compartment.label);
  message.set_slots(static_cast<std::uint32_t>(compartment.slots));
  message.set_columns(static_cast<std::uint32_t>(compartment.columns));
  for (const std::string& tag : compartment.accepts) message.add_accepts(tag);
  for (const std::string& tag : compartment.rejects) message.add_rejects(tag);
  message.set_max_milligrams(static_cast<std::uint64_t>(compartment.max_weight));
  const auto [x, y, z] = compartment.anchor;
  if (compartment.is_gear()) pack(Vec3{x, y, z}, *message.mutable_anchor());
}

void pack_item_rules(const TypeLook& look, pb::TypeLook& message) {
  message.set_description(look.description);
  message.set_stack(static_cast<std::uint32_t>(look.traits.stack));
  message.set_milligrams(static_cast<std::uint64_t>(look.traits.weight));
  for (const std::string& tag : look.traits.tags) message.add_tags(tag);
  message.set_worn_on(look.traits.worn_on);
  message.set_is_stash(look.traits.is_stash);
  for (const Compartment& compartment : look.compartments)
    pack(compartment, *message.add_compartments());
  pack(look.worn, *message.mutable_worn());
  for (const StatChange& change : look.modifiers) pack(change, *message.add_modifiers());
  message.set_modifies_holder(look.modifies_holder);
  if (look.storage) message.set_storage(raw(*look.storage));
  message.set_trade_range(look.trade_range);
}

void pack(const TypeLook& look, pb::TypeLook& message) {
  message.set_name(look.name);
  message.set_label(look.label);
  message.set_item(look.item);
  pack(look.initial, *message.mutable_initial());
  pack(look.ground, *message.mutable_ground());
  pack(look.hand, *message.mutable_hand());
  pack(look.inventory, *message.mutable_inventory());
  if (look.pad) message.set_pad(look.pad->to_rgb());
  message.set_background(look.background.to_rgb());
  message.set_footprint_width(static_cast<std::uint32_t>(look.footprint.width));
  message.set_footprint_height(static_cast<std::uint32_t>(look.footprint.height));
  for (const Key key : look.counters) message.add_counters(raw(key));
  pack(look.tints, *message.mutable_tints());
  pack(look.muzzle, *message.mutable_muzzle());
  message.set_slots(static_cast<std::uint32_t>(look.slots));
  pack(look.hands, *message.mutable_hands());
  if (look.offer) {
    message.mutable_offer()->set_type(raw(look.offer->type));
    message.mutable_offer()->set_stock(raw(look.offer->stock));
  }
  message.set_shows_stored(look.shows_stored);
  message.set_grid_columns(static_cast<std::uint32_t>(look.grid_columns));
  message.set_body_x(look.body.x);
  message.set_body_y(look.body.y);
  message.set_round(look.round);
  message.set_length(look.length);
  message.set_verb(look.verb);
  message.set_glyph(look.glyph);
  message.set_glyph_color(look.glyph_color.to_rgb());
  if (look.use) pack(*look.use, *message.mutable_use());
  for (const Effect& effect : look.effects) pack(effect, *message.add_effects());
  for (const Stat& stat : look.stats) pack(stat, *message.add_stats());
  for (const StatChange& change : look.stat_changes) pack(change, *message.add_stat_changes());
  if (look.countdown) pack(*look.countdown, *message.mutable_countdown());
  pack_item_rules(look, message);
  message.set_early_press_ticks(static_cast<std::uint32_t>(look.early_press_ticks));
  message.set_stance(look.stance);
  message.set_walk_speed(look.walk_speed);
}

void pack_display(const Catalog& catalog, pb::Catalog& message) {
  message.set_title(catalog.title);
  for (const Key key : catalog.roles) message.add_roles(raw(key));
  for (const Meter& meter : catalog.meters) {
    pb::Meter& entry = *message.add_meters();
    entry.set_start(raw(meter.start));
    entry.set_end(raw(meter.end));
    entry.set_kind(static_cast<pb::Meter::Kind>(meter.kind));
    entry.set_label(meter.label);
    entry.set_emphasis(static_cast<pb::Emphasis>(meter.emphasis));
  }
  for (const Banner& banner : catalog.banners) {
    pb::Banner& entry = *message.add_banners();
    entry.set_until(raw(banner.until));
    entry.set_subject(raw(banner.subject));
    entry.set_title(banner.title);
    entry.set_title_with_subject(banner.title_with_subject);
    entry.set_detail(banner.detail);
    entry.set_emphasis(static_cast<pb::Emphasis>(banner.emphasis));
  }
  for (const auto& [key, label] : catalog.counters) {
    pb::Counter& entry = *message.add_counters();
    entry.set_key(raw(key));
    entry.set_label(label);
  }
  for (const auto& [name, label, color] : catalog.rarities) {
    pb::Rarity& entry = *message.add_rarities();
    entry.set_name(name);
    entry.set_label(label);
    entry.set_color(color.to_rgb());
  }
  for (const auto& [button, held, label] : catalog.button_hints) {
    pb::ButtonHint& entry = *message.add_button_hints();
    entry.set_button(raw(button));
    entry.set_held(held);
    entry.set_label(label);
  }
  for (const auto& [label, verb] : catalog.shortcuts) {
    pb::Shortcut& entry = *message.add_shortcuts();
    entry.set_label(label);
    entry.set_verb(verb);
  }
  for (const auto& [name, kinds] : catalog.verbs) {
    pb::Verb& entry = *message.add_verbs();
    entry.set_name(name);
    for (const ArgumentKind kind : kinds) entry.add_kinds(static_cast<pb::Verb::Kind>(kind));
  }
}

void pack(const ActionLook& action, pb::Action& message) {
  message.set_name(action.name);
  message.set_label(action.label);
  for (const std::string& key : action.keys) message.add_keys(key);
  message.set_held(action.rule.is_held);
  message.set_cooldown_ticks(static_cast<std::uint32_t>(action.rule.cooldown_ticks));
  message.set_pace(action.rule.pace);
  message.set_dash_steps(static_cast<std::uint32_t>(action.rule.dash_steps));
}

void pack(const Theme& theme, Repeated<pb::ThemeColor>& messages) {
  for (std::size_t part = 0; part < theme.colors.size(); ++part) {
    const std::optional<Color> color = theme.colors[part];
    if (!color) continue;
    pb::ThemeColor& message = *messages.Add();
    message.set_part(static_cast<pb::ThemeColor::Part>(part));
    message.set_color(color->to_rgb());
  }
}

void pack(const Translation& translation, pb::Translation& message) {
  message.set_language(translation.language);
  for (const auto& [original, text] : translation.texts) {
    message.add_originals(original);
    message.add_texts(text);
  }
}

}  // namespace

std::string encode(const Catalog& catalog) {
  pb::Catalog message;
  for (const TypeLook& look : catalog.types) pack(look, *message.add_types());
  for (const Model& model : catalog.models) pack(model, *message.add_models());
  for (const auto& [key, name, label, kind] : catalog.keys) {
    pb::KeyName& entry = *message.add_keys();
    entry.set_key(raw(key));
    entry.set_name(name);
    entry.set_label(label);
    entry.set_kind(static_cast<pb::KeyName::Kind>(kind));
  }
  pack(catalog.tints, *message.mutable_tints());
  for (const Sound& sound : catalog.sounds) pack(sound, *message.add_sounds());
  for (const Asset& asset : catalog.assets) {
    pb::Asset& entry = *message.add_assets();
    entry.set_name(asset.name);
    entry.set_hash(asset.hash.wire());
    entry.set_size(static_cast<std::uint32_t>(asset.size));
  }
  for (const Readout& readout : catalog.readouts) {
    pb::Readout& entry = *message.add_readouts();
    entry.set_present(raw(readout.present));
    entry.set_key(raw(readout.key));
    entry.set_label(readout.label);
    entry.set_text(readout.text);
  }
  for (const StatChange& change : catalog.stat_changes) pack(change, *message.add_stat_changes());
  pack_display(catalog, message);
  for (const ActionLook& action : catalog.actions) pack(action, *message.add_actions());
  for (const Effect& effect : catalog.cues) pack(effect, *message.add_cues());
  pack(catalog.theme, *message.mutable_theme());
  for (const Translation& texts : catalog.translations) pack(texts, *message.add_translations());
  for (const Mood& mood : catalog.moods) pack(mood, *message.add_moods());
  pack(catalog.scenery, *message.mutable_scenery());
  return message.SerializeAsString();
}

}  // namespace patina
