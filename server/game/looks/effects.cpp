#include "server/game/looks/effects.hpp"

#include "common/text.hpp"
#include "server/game/assets/assets.hpp"
#include "server/game/looks/models.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::size_t max_keyframes = 64;
constexpr const char* own_cue_prefix = "cue.";

Sound read_sound(const Reader& reader) {
  constexpr Range pitches{10, 20000};
  Sound sound;
  for (const Reader& tone : reader["tones"].list(Sound::max_tones)) {
    const float from = read_float(tone["from"], pitches);
    sound.tones.push_back({static_cast<Wave>(tone["wave"].choice({"noise", "sine", "square"})),
                           from, read_float(tone["to"], pitches, from),
                           read_float(tone["seconds"], {0.001, Tone::max_seconds}),
                           read_float(tone["delay"], {0, Tone::max_seconds}, 0),
                           read_float(tone["volume"], {0, 1}, 0.5)});
  }
  return sound;
}

Animation read_animation(const Reader& reader) {
  Animation animation{read_float(reader["seconds"], {0.001, 60})};
  double earliest = 0;
  for (const Reader& key : reader["keys"].list(max_keyframes)) {
    earliest = key["at"].number({earliest, 1});
    animation.keyframes.push_back({static_cast<float>(earliest),
                                   read_vec3(key["offset"], model_offsets),
                                   read_vec3(key["turn"], model_turns)});
  }
  return animation;
}

struct EffectReader {
  Setup& setup;
  std::vector<Animation> animations{};
  std::map<std::string, Key> cues{};

  void read(const Reader& reader, Effect& effect) const {
    if (const auto sound = read_sound_id(setup.content, reader["sound"])) effect.sound = sound;
    if (reader["animation"]) {
      const auto number = reader["animation"].reference(setup.content.directory("animation"));
      if (number) effect.animation = animations[*number];
    }
    effect.clip = read_clip_role(setup, reader["clip"]);
    effect.flash = reader["flash"].flag(effect.flash);
    if (const Reader puff = reader["puff"]) {
      effect.puff = {read_float(puff["radius"], {0, 64}, effect.puff.radius),
                     puff["color"].color(effect.puff.color), puff["fiery"].flag(effect.puff.fiery)};
    }
    if (const Reader light = reader["light"]) {
      effect.light = {read_float(light["radius"], {0, 64}),
                      light["color"].color(Color{255, 240, 200}),
                      read_float(light["seconds"], {0.01, 60}, 0.5)};
    }
  }

  void read_all(Type& type, const Reader& table) const {
    for (const auto& [name, reader] : table.members()) {
      if (cues.contains(name)) {
        if (reader) read(reader, setup.effect(type, cues.at(name)));
        continue;
      }
      std::vector<std::string> names;
      names.reserve(cues.size());
      for (const auto& [known, key] : cues) names.push_back(known);
      reader.reject("unknown cue" + did_you_mean(name, names));
    }
  }
};

}  // namespace

std::map<std::string, Key> declared_cues(const World& world) {
  std::map<std::string, Key> cues;
  for (const auto& [key, info] : world.keys().all()) {
    if (info.store == nullptr && !info.name.starts_with(own_cue_prefix))
      cues.emplace(info.name, key);
  }
  return cues;
}

void add_effects(Setup& setup) {
  for (const Definition& sound : setup.content.all("sound")) {
    const Reader reader = setup.content.read(sound);
    setup.catalog.sounds.push_back(read_sound(reader));
    setup.catalog.sounds.back().asset = read_sound_file(setup, reader["file"]);
  }
  EffectReader effects{setup};
  for (const Definition& animation : setup.content.all("animation")) {
    effects.animations.push_back(read_animation(setup.content.read(animation)));
  }
  effects.cues = declared_cues(setup.world);
  for (const Definition& cue : setup.content.all("cue")) {
    const auto key = setup.world.keys().allocate({own_cue_prefix + cue.name});
    if (!key) setup.content.read(cue).reject(key.error());
    effects.read(setup.content.read(cue),
                 setup.catalog.cues.emplace_back(Effect{key.value_or(Key::none)}));
  }
  setup.each_type(
      "", [&](Type& type, const Reader& reader) { effects.read_all(type, reader["look"]["on"]); });
}

}  // namespace patina
