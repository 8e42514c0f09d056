#include "common/secure/seal.hpp"

#include <algorithm>

#include "common/ids.hpp"

namespace patina {
namespace {

// Only the counter's low bits travel.
constexpr std::size_t counter_bytes = 2;
constexpr std::uint64_t counter_mask = 0xFFFF;
static_assert(counter_bytes + noise::tag_bytes == seal_bytes);

// The channels share a key, so they must not share nonces.
std::uint64_t nonce_of(Channel channel, std::uint64_t counter) {
  return std::uint64_t{raw(channel)} << 56U | counter;
}

}  // namespace

void Seal::seal(Channel channel, std::string_view plain, std::string& out) {
  const std::uint64_t counter = channels_[raw(channel)].sent++;
  out += static_cast<char>(counter);
  out += static_cast<char>(counter >> 8U);
  noise::encrypt(keys_.sending, nonce_of(channel, counter), {}, plain, out);
}

Seal::Verdict Seal::open(Channel channel, std::string_view sealed, std::string& out) {
  if (sealed.size() < seal_bytes) return Verdict::ignored;
  auto& [sent, expected, seen] = channels_[raw(channel)];
  const std::uint64_t low_bits = static_cast<unsigned char>(sealed[0]) |
                                 std::uint64_t{static_cast<unsigned char>(sealed[1])} << 8U;
  // One from before the window is taken for one far ahead, and so fails its tag.
  const std::uint64_t oldest = expected - std::min(expected, window);
  const std::uint64_t counter = oldest + ((low_bits - oldest) & counter_mask);
  if (counter < expected && (seen >> (expected - 1 - counter) & 1U) != 0) return Verdict::ignored;

  out.clear();
  if (!noise::decrypt(keys_.receiving, nonce_of(channel, counter), {}, sealed.substr(counter_bytes),
                      out)) {
    return Verdict::ignored;
  }
  if (channel == Channel::control && counter != expected) return Verdict::gap;
  if (counter >= expected) {
    const std::uint64_t step = counter + 1 - expected;
    seen = step < window ? seen << step : 0;
    expected = counter + 1;
  }
  seen |= std::uint64_t{1} << (expected - 1 - counter);
  return Verdict::opened;
}

}  // namespace patina
