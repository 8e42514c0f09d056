// How a component declares its state, once. Replication, the hash and the console all derive from
// these declarations:
//
//   struct Magazine {
//     int loaded = 0;
//     static Fields fields() { return {field<&Magazine::loaded>(1, "loaded")}; }
//   };
//
// A member that is not a field must be derivable from fields, as an index is.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "server/ecs/keys.hpp"

namespace patina {

struct Field {
  Key key{};
  std::string_view name;
  Audience audience = Audience::everyone;
  Value (*read)(const void* component) = nullptr;
  void (*write)(void* component,
                const Value& value) = nullptr;  // Given the kind that `read` gives.
};

using Fields = std::vector<Field>;

// The key of a component's first field.
template <class Component>
Key key_of() {
  return Component::fields().front().key;
}

// A component whose keys come from content derives from this, in place of declaring fields.
struct OpenComponent {
  Bundle values{};
};

template <class Pointer>
struct MemberPointer;

template <class Class, class Kind>
struct MemberPointer<Kind Class::*> {
  using Component = Class;
  using Native = Kind;
  // Integers of every width, and strong types over them, travel as one kind.
  using Portable = std::conditional_t<(std::is_integral_v<Kind> ||
                                       std::is_enum_v<Kind>)&&!std::is_same_v<Kind, bool> &&
                                          !std::is_same_v<Kind, EntityId>,
                                      std::int64_t, Kind>;
};

template <auto member>
Field field(std::uint16_t key, std::string_view name, Audience audience = Audience::everyone) {
  using Component = typename MemberPointer<decltype(member)>::Component;
  using Native = typename MemberPointer<decltype(member)>::Native;
  using Portable = typename MemberPointer<decltype(member)>::Portable;
  return {Key{key}, name, audience,
          [](const void* component) {
            return Value{static_cast<Portable>(static_cast<const Component*>(component)->*member)};
          },
          [](void* component, const Value& value) {
            static_cast<Component*>(component)->*member =
                static_cast<Native>(std::get<Portable>(value));
          }};
}

}  // namespace patina
