// Where an item came from, and who has held it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"
#include "common/tick.hpp"

namespace patina {

// The numbers are saved.
enum class LedgerAction : std::uint8_t {
  made,
  taken,
  dropped,
  thrown,
  gone,
  split,
  merged,
  added,
  used,
  left,
  arrived
};
inline constexpr std::array action_names{"made",   "taken", "dropped", "thrown", "gone",   "split",
                                         "merged", "added", "used",    "left",   "arrived"};

struct History {
  // The first line stays, and those after it make way for newer ones.
  static constexpr std::size_t max_lines = 32;

  struct Line {
    Tick tick{};
    LedgerAction action{};
    int floor = 0;
    float x = 0;
    float y = 0;
    std::string by{};
    std::uint32_t quantity = 0;  // How many it concerns. 0 for what does not stack.
  };

  std::string type{};
  std::vector<Line> lines{};
  std::uint64_t left_out = 0;

  void add(Line line);
};

std::string encode(const History& history);
Result<History> decode_history(std::string_view bytes);

}  // namespace patina
