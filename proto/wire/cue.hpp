// Something that happened once, such as a shot.
#pragma once

#include <optional>

#include "proto/wire/pose.hpp"

namespace patina {

struct Cue {
  Key kind{};
  EntityId source{};            // Who or what it happened to, if that still exists.
  TypeId type{};                // The type whose effects show it.
  std::optional<Pose> place{};  // Only without a source.
};

}  // namespace patina
