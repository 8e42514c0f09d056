#include "proto/catalog/asset_hash.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <sodium.h>

#include "common/assert.hpp"

namespace patina {

AssetHash AssetHash::of(std::string_view contents) {
  PATINA_ASSERT(sodium_init() >= 0);
  AssetHash hash;
  crypto_generichash(hash.bytes.data(), hash.bytes.size(),
                     reinterpret_cast<const unsigned char*>(contents.data()), contents.size(),
                     nullptr, 0);
  return hash;
}

std::optional<AssetHash> AssetHash::from_wire(std::string_view wire) {
  AssetHash hash;
  if (wire.size() != hash.bytes.size()) return std::nullopt;
  std::ranges::copy(wire, hash.bytes.begin());
  return hash;
}

std::string AssetHash::hex() const { return fmt::format("{:02x}", fmt::join(bytes, "")); }

}  // namespace patina
