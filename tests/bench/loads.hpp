// Piles, crowds and full containers, each of which can be made in any size.
#pragma once

#include <functional>
#include <span>
#include <string_view>

namespace patina {

// Runs the part of a load that counts.
using Measure = std::function<void(const std::function<void()>& work)>;

struct Load {
  std::string_view name;
  int size = 0;  // The smaller of the two that are measured.
  std::string_view meaning;
  // It calls `measure` once. It throws if the load was not what it claims to be.
  void (*run)(int size, const Measure& measure) = nullptr;
};

std::span<const Load> all_loads();

}  // namespace patina
