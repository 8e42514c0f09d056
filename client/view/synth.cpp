#include "client/view/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/random.hpp"

namespace patina {
namespace {

constexpr double attack_seconds = 0.002;
constexpr double turn = 2 * std::numbers::pi;

void add_tone(const Tone& tone, double rate, std::vector<double>& mix) {
  const auto first = static_cast<std::size_t>(tone.delay_seconds * rate);
  const auto count = static_cast<std::size_t>(tone.seconds * rate);
  mix.resize(std::max(mix.size(), first + count));
  const double from = std::max(tone.from_hertz, 1.F);
  const double to = std::max(tone.to_hertz, 1.F);
  Random random(count);
  double phase = 0;
  double filtered = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const double share = static_cast<double>(index) / static_cast<double>(count);
    const double hertz = from * std::pow(to / from, share);
    phase += turn * hertz / rate;
    double wave = std::sin(phase);
    if (tone.wave == Wave::square) wave = wave < 0 ? -1 : 1;
    if (tone.wave == Wave::noise) {
      // A low-pass filter, made up to about the same loudness at any pitch.
      const double follow = 1 - std::exp(-turn * hertz / rate);
      filtered += (random.between(-1, 1) - filtered) * follow;
      wave = filtered / std::sqrt(follow);
    }
    const double attack = std::min(static_cast<double>(index) / rate / attack_seconds, 1.0);
    mix[first + index] += wave * tone.volume * attack * std::pow(1 - share, 2.5);
  }
}

}  // namespace

std::vector<std::int16_t> synthesise(const Sound& sound, int samples_per_second) {
  std::vector<double> mix;
  for (const Tone& tone : sound.tones) add_tone(tone, samples_per_second, mix);
  std::vector<std::int16_t> samples(mix.size());
  std::ranges::transform(mix, samples.begin(), [](double level) {
    return static_cast<std::int16_t>(std::tanh(level) * 32000);
  });
  return samples;
}

}  // namespace patina
