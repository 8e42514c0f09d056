// The rules of what fits where. The server enforces them, and a client predicts moves with them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "common/location.hpp"

namespace patina {

// The cells of a grid that an item covers.
struct Footprint {
  int width = 1;
  int height = 1;

  [[nodiscard]] Footprint turned(bool rotated) const {
    return rotated ? Footprint{height, width} : *this;
  }
};

// Whole, so that a sum does not depend on its order.
using Milligrams = std::int64_t;

Milligrams to_milligrams(double kilograms);
double to_kilograms(Milligrams weight);

struct ItemTraits {
  static constexpr int max_stack = 1'000'000;

  int stack = 1;          // The most in one stack.
  Milligrams weight = 0;  // Of one, without its contents.
  std::vector<std::string> tags{};
  std::string worn_on{};  // The name of an equipment slot, if it can be worn.
  bool is_stash = false;  // It holds a character's private storage, and never moves.
};

// A run of one holder's slots, with rules of its own. The first of a holder is its `inventory`.
struct Compartment {
  static constexpr int max_grid_side = 64;
  static constexpr std::size_t max_count = 64;  // In one holder.

  enum class Kind : std::uint8_t { container, equipment, mount, stash };

  Kind kind = Kind::container;
  std::string name{};
  std::string label{};
  Slot first = 0;
  int slots = 0;
  int columns = 0;  // With a grid, each slot is a cell and an item covers its footprint. Else 0.
  // Tags, of which an item needs one if there are any. For equipment or a stash, its `worn_on`.
  std::vector<std::string> accepts{};
  std::vector<std::string> rejects{};
  Milligrams max_weight = 0;      // 0 for no limit.
  std::array<float, 3> anchor{};  // Where gear is drawn on its holder.

  [[nodiscard]] bool has(Slot slot) const { return slot >= first && slot - first < slots; }
  [[nodiscard]] int rows() const { return columns > 0 ? slots / columns : 0; }
  // What is in it modifies its holder, and shows on it.
  [[nodiscard]] bool is_gear() const { return kind == Kind::equipment || kind == Kind::mount; }
  // Whether its filter lets such an item in.
  [[nodiscard]] bool takes(const ItemTraits& item) const;
};

// Null if none has that slot.
const Compartment* compartment_at(std::span<const Compartment> compartments, Slot slot);

}  // namespace patina
