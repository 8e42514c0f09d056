// Plays the catalog's sounds through SDL2_mixer.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "client/view/frame.hpp"

namespace patina {

class Speakers {
 public:
  // With more at once, the oldest is cut off.
  static constexpr int voices = 32;

  // Fails without an audio device. The catalog outlives this.
  static Result<std::unique_ptr<Speakers>> open(const Catalog& catalog);
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;
  ~Speakers();

  void play(std::span<const Noise> noises);

 private:
  struct Clip;

  explicit Speakers(const Catalog& catalog);

  const Catalog& catalog_;
  std::map<SoundId, std::unique_ptr<Clip>> clips_;  // Each is made when it is first heard.
};

}  // namespace patina
