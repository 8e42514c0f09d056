// Strong types for the things that are named by a number.
#pragma once

#include <cstdint>
#include <type_traits>

namespace patina {

// Permanent: no two entities of one world ever have the same id.
enum class EntityId : std::uint64_t { none = 0 };

// A type's place in the loaded content. Only its name is stable between runs.
enum class TypeId : std::uint32_t {};

// Names one value in a Bundle.
enum class Key : std::uint16_t { none = 0 };

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr auto raw(Enum value) {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

}  // namespace patina
