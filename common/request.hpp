// Something that a player asks for, other than walking, aiming and buttons: a verb and its
// arguments. It is applied once and in order, and answered with success or a reason.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/ids.hpp"

namespace patina {

using Argument = std::variant<EntityId, std::int64_t, double, std::string>;

// In the order of Argument's alternatives.
enum class ArgumentKind : std::uint8_t { entity, whole, real, text };

struct Request {
  static constexpr std::size_t max_verb_bytes = 129;  // As long as pack:id can be.
  static constexpr std::size_t max_arguments = 8;
  static constexpr std::size_t max_text_bytes = 500;  // Of all its arguments together.

  std::string verb{};
  std::vector<Argument> arguments{};

  friend bool operator==(const Request&, const Request&) = default;
};

// What a request gives back, such as the id of something that it made. Most give nothing.
using RequestValue = std::optional<Argument>;

}  // namespace patina
