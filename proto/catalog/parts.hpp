// What a catalog's looks cost a client. A part is a solid, a surface of a model from a file, a clip
// or a joint, and every use of a model has a copy of its parts.
#pragma once

#include <cstddef>
#include <vector>

#include "proto/catalog.hpp"

namespace patina {

inline constexpr std::size_t max_look_parts = 2'000'000;

// Counts the parts of all looks.
class PartCount {
 public:
  PartCount() = default;
  // Without surfaces.
  explicit PartCount(const Catalog& catalog);

  void add_surfaces(ModelId model, std::size_t count) { total_ += uses_[raw(model)] * count; }
  [[nodiscard]] bool fits() const { return total_ <= max_look_parts; }

 private:
  std::vector<std::size_t> uses_;  // By model.
  std::size_t total_ = 0;
};

}  // namespace patina
