#include "client/sdl/audio.hpp"

#include <algorithm>

#include <SDL.h>
#include <SDL_mixer.h>

#include "client/sdl/owned.hpp"
#include "client/sdl/say.hpp"
#include "client/view/synth.hpp"

namespace patina {
namespace {

constexpr int samples_per_second = 44100;
// 12 ms, so that a shot is heard with its flash.
constexpr int buffer_samples = 512;
constexpr int fade_milliseconds = 800;
// The voices follow it.
constexpr int ambience_channel = 0;
constexpr int voice_group = 1;

}  // namespace

struct Audio::Clip {
  explicit Clip(const Sound& sound) {
    for (const std::int16_t sample : synthesise(sound, samples_per_second))
      stereo.insert(stereo.end(), 2, sample);
    point_at_samples();
  }

  // A file that cannot be decoded is silent.
  explicit Clip(const std::string& file) {
    Mix_Chunk* decoded =
        Mix_LoadWAV_RW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), 1);
    if (decoded == nullptr) {
      say(fmt::format("cannot play a sound: {}", Mix_GetError()));
      return;
    }
    const auto* samples = reinterpret_cast<const std::int16_t*>(decoded->abuf);
    const std::size_t count = decoded->alen / sizeof(std::int16_t);
    stereo.assign(samples, samples + count);
    Mix_FreeChunk(decoded);
    point_at_samples();
  }

  void point_at_samples() {
    chunk = {0, reinterpret_cast<Uint8*>(stereo.data()),
             static_cast<Uint32>(stereo.size() * sizeof(std::int16_t)), MIX_MAX_VOLUME / 2};
  }

  std::vector<std::int16_t> stereo;
  Mix_Chunk chunk{};
};

// It is decoded as it plays.
struct Audio::Music {
  AssetHash hash;
  std::shared_ptr<const std::string> file;
  Owned<Mix_Music> stream;  // Null if the file is damaged.
};

Audio::Audio(const Catalog& catalog, const Assets& assets) : catalog_(catalog), assets_(assets) {}

Result<std::unique_ptr<Audio>> Audio::open(const Catalog& catalog, const Assets& assets) {
  // No change of format is allowed, so SDL converts to whatever the device needs.
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
      Mix_OpenAudioDevice(samples_per_second, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) != 0) {
    return fail("playing without sound: {}", SDL_GetError());
  }
  Mix_AllocateChannels(1 + voices);
  Mix_GroupChannels(ambience_channel + 1, voices, voice_group);
  return std::unique_ptr<Audio>(new Audio(catalog, assets));
}

Audio::~Audio() {
  Mix_HaltChannel(-1);
  Mix_HaltMusic();
  music_.reset();
  Mix_CloseAudio();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Audio::forget_sounds() {
  Mix_HaltChannel(-1);
  clips_.clear();
  ambience_.reset();
}

Audio::Clip* Audio::clip_of(SoundId sound) {
  std::unique_ptr<Clip>& clip = clips_[sound];
  const Sound& listed = catalog_.sounds[raw(sound)];
  if (!clip && !listed.asset) clip = std::make_unique<Clip>(listed);
  if (const std::string* file =
          clip ? nullptr : assets_.find(catalog_.assets[raw(*listed.asset)].hash)) {
    clip = std::make_unique<Clip>(*file);
  }
  return clip.get();
}

void Audio::play(const Noise& noise, float gain) {
  Clip* clip = gain >= 0.005F ? clip_of(noise.sound) : nullptr;
  if (clip == nullptr || clip->stereo.empty()) return;
  int voice = Mix_GroupAvailable(voice_group);
  if (voice < 0)
    Mix_HaltChannel(voice = std::max(Mix_GroupOldest(voice_group), ambience_channel + 1));
  const auto level = [gain](float side) {
    return static_cast<Uint8>(254 * gain * std::min(1 + side, 1.F));
  };
  Mix_SetPanning(voice, level(-noise.pan), level(noise.pan));
  Mix_PlayChannel(voice, &clip->chunk, 0);
}

void Audio::follow_ambience(std::optional<SoundId> sound, float gain) {
  if (Mix_Playing(ambience_channel) != 0) {
    if (Mix_FadingChannel(ambience_channel) != MIX_NO_FADING) return;
    sound == ambience_ ? Mix_Volume(ambience_channel, static_cast<int>(MIX_MAX_VOLUME * gain))
                       : Mix_FadeOutChannel(ambience_channel, fade_milliseconds);
    // One that is silent cannot fade.
    if (sound != ambience_ && Mix_FadingChannel(ambience_channel) == MIX_NO_FADING)
      Mix_HaltChannel(ambience_channel);
    return;
  }
  Clip* clip = sound ? clip_of(*sound) : nullptr;
  if (clip == nullptr || clip->stereo.empty()) return;
  ambience_ = sound;
  Mix_Volume(ambience_channel, static_cast<int>(MIX_MAX_VOLUME * gain));
  Mix_FadeInChannel(ambience_channel, &clip->chunk, -1, fade_milliseconds);
}

// By its file, so that it plays on through a reload.
void Audio::follow_music(std::optional<SoundId> sound, float gain) {
  const auto asset = sound ? catalog_.sounds[raw(*sound)].asset : std::nullopt;
  const AssetHash hash = asset ? catalog_.assets[raw(*asset)].hash : AssetHash();
  Mix_VolumeMusic(static_cast<int>(MIX_MAX_VOLUME * gain / 2));
  if (Mix_PlayingMusic() != 0) {
    if (music_->hash != hash && Mix_FadingMusic() != MIX_FADING_OUT)
      Mix_FadeOutMusic(fade_milliseconds);
    return;
  }
  if (assets_.find(hash) == nullptr || (music_ && music_->hash == hash && !music_->stream)) return;
  const auto& file = assets_.files().at(hash);
  SDL_RWops* bytes = SDL_RWFromConstMem(file->data(), static_cast<int>(file->size()));
  music_ = std::make_unique<Music>(
      Music{hash,
            file,
            {Mix_LoadMUSType_RW(bytes, file->starts_with("OggS") ? MUS_OGG : MUS_WAV, 1),
             Mix_FreeMusic}});
  if (music_->stream && Mix_FadeInMusic(music_->stream.get(), -1, fade_milliseconds) != 0)
    music_->stream.reset();
  if (!music_->stream) say(fmt::format("cannot play the music: {}", Mix_GetError()));
}

void Audio::play(const Frame& frame, float loudness, float music_loudness) {
  // Squared, as ears hear it.
  const float gain = loudness * loudness;
  for (const Noise& noise : frame.noises) play(noise, noise.volume * gain);
  follow_ambience(frame.ambience, gain);
  follow_music(frame.music, gain * music_loudness * music_loudness);
}

}  // namespace patina
