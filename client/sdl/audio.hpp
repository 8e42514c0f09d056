// Plays the catalog's sounds through SDL2_mixer.
#pragma once

#include <map>
#include <memory>
#include <optional>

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

  // Both are from 0 to 1, and music has their product.
  void play(const Frame& frame, float loudness, float music_loudness);

  // When the catalog has changed.
  void forget_sounds();

 private:
  struct Clip;
  struct Music;

  Audio(const Catalog& catalog, const Assets& assets);
  // Null while its file is on the way.
  Clip* clip_of(SoundId sound);
  void play(const Noise& noise, float gain);
  // Each fades out what it has before it starts on another.
  void follow_ambience(std::optional<SoundId> sound, float gain);
  void follow_music(std::optional<SoundId> sound, float gain);

  const Catalog& catalog_;
  const Assets& assets_;
  std::map<SoundId, std::unique_ptr<Clip>> clips_;  // Each is made when it is first heard.
  std::optional<SoundId> ambience_;
  std::unique_ptr<Music> music_;
};

}  // namespace patina
