#include "client/sdl/audio.hpp"

#include <algorithm>

#include <SDL.h>
#include <SDL_mixer.h>

#include "client/view/synth.hpp"

namespace patina {
namespace {

constexpr int samples_per_second = 44100;
// 12 ms, so that a shot is heard with its flash.
constexpr int buffer_samples = 512;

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
    if (decoded == nullptr) return;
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

Audio::Audio(const Catalog& catalog, const Assets& assets) : catalog_(catalog), assets_(assets) {}

Result<std::unique_ptr<Audio>> Audio::open(const Catalog& catalog, const Assets& assets) {
  // No change of format is allowed, so SDL converts to whatever the device needs.
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
      Mix_OpenAudioDevice(samples_per_second, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) != 0) {
    return fail("playing without sound: {}", SDL_GetError());
  }
  Mix_AllocateChannels(voices);
  return std::unique_ptr<Audio>(new Audio(catalog, assets));
}

Audio::~Audio() {
  Mix_HaltChannel(-1);
  Mix_CloseAudio();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Audio::forget_sounds() {
  Mix_HaltChannel(-1);
  clips_.clear();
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

void Audio::play(std::span<const Noise> noises, float loudness) {
  for (const auto& [sound, volume, pan] : noises) {
    // Squared, as ears hear it.
    const float gain = volume * loudness * loudness;
    if (gain < 0.005F) continue;
    Clip* clip = clip_of(sound);
    if (clip == nullptr || clip->stereo.empty()) continue;
    int voice = Mix_GroupAvailable(-1);
    if (voice < 0) Mix_HaltChannel(voice = std::max(Mix_GroupOldest(-1), 0));
    const auto level = [gain](float side) {
      return static_cast<Uint8>(254 * gain * std::min(1 + side, 1.F));
    };
    Mix_SetPanning(voice, level(-pan), level(pan));
    Mix_PlayChannel(voice, &clip->chunk, 0);
  }
}

}  // namespace patina
