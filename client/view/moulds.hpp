// For a screen full of items: each kind is cast once as a single mesh, so that an item is one
// instance and not one for each of its solids. Each mould costs two draw calls.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/view/figure.hpp"

namespace patina {

class Moulds {
 public:
  // Fewer things on screen are not worth the draw calls.
  static constexpr std::size_t least_crowd = 256;
  static constexpr std::size_t max_moulds = 36;

  // As `figure.draw`, which it falls back on when there is no room for another mould.
  void draw(const Figure& figure, const glm::mat4& place, const Bundle& state, const Tint* tint,
            Solids& solids);
  // Also before the figures or the tints go.
  void clear() { moulds_.clear(); }

 private:
  struct Mould {
    const Figure* figure = nullptr;
    const Tint* tint = nullptr;
    std::uint64_t open_gates = 0;
    std::shared_ptr<const Surface> surface{};
  };

  std::vector<Mould> moulds_;
};

}  // namespace patina
