// Plays the catalog's sounds through SDL2_mixer.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "client/core/assets.hpp"
#include "client/view/frame.hpp"

namespace patina {

class Audio {
 public:
  // With more at once, the oldest is cut off.
  static constexpr int voices = 32;

  // Fails without an audio device. The catalog and the assets outlive this.
  static Result<std::unique_ptr<Audio>> open(const Catalog& catalog, const Assets& assets);
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;
  ~Audio();

  // `loudness` is from 0 to 1.
  void play(std::span<const Noise> noises, float loudness);

  // When the catalog has changed.
  void forget_sounds();

 private:
  struct Clip;

  Audio(const Catalog& catalog, const Assets& assets);
  // Null while its file is on the way.
  Clip* clip_of(SoundId sound);

  const Catalog& catalog_;
  const Assets& assets_;
  std::map<SoundId, std::unique_ptr<Clip>> clips_;  // Each is made when it is first heard.
};

}  // namespace patina
