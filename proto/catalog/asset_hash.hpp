// Names a file by what is in it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace patina {

// BLAKE2b, 256 bits.
struct AssetHash {
  std::array<unsigned char, 32> bytes{};

  static AssetHash of(std::string_view contents);
  // None unless it has the right length.
  static std::optional<AssetHash> from_wire(std::string_view wire);
  [[nodiscard]] std::string wire() const { return {bytes.begin(), bytes.end()}; }
  [[nodiscard]] std::string hex() const;

  friend auto operator<=>(const AssetHash&, const AssetHash&) = default;
};

}  // namespace patina
