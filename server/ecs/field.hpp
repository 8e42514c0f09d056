// How a component declares its state, once. Replication, saves, reloads, the hash, the console, Lua
// and tooltips all derive from these declarations:
//
//   struct Battery {
//     int charge = 100;  // Also the default, where a saved Battery is older than the field.
//     static Fields fields() {
//       return {field<&Battery::charge>(256, "charge")
//                   .within({0, 100}).settable().shown_as("Charge")};
//     }
//   };
//
// A member that is not a field must be derivable from fields, as an index is.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/assert.hpp"
#include "common/tick.hpp"
#include "server/ecs/keys.hpp"

namespace patina {

// For a number whose field names no range. Sums of a few cannot overflow.
inline constexpr Range any_number{-0x1p51, 0x1p51};
// The same for a count in an `int`.
inline constexpr Range any_count{0, 1e9};

// What a field means to stacks.
enum class Stacking : std::uint8_t {
  compared,  // Stacks merge only if it is equal, and a split copies it.
  ignored,   // A split copies it, and a merge keeps that of the stack that stays.
  own,       // It is neither compared nor copied.
};

struct Field {
  Key key{};
  std::string_view name;
  Audience audience = Audience::everyone;
  Value (*read)(const void* component) = nullptr;
  // Given the kind that `read` gives. Null for a `shown_field`.
  void (*write)(void* component, const Value& value) = nullptr;
  std::vector<Field> (*elements)() = nullptr;  // Of a list.
  // What is loaded is brought into it, and `set` refuses what is outside.
  std::optional<Range> range = any_number;
  std::string_view label{};
  bool is_tick = false;  // A moment on the world's clock, or 0 for none.
  bool is_real = false;
  bool is_settable = false;
  bool is_conserved = false;
  Stacking stacking = Stacking::compared;

  [[nodiscard]] Field within(Range limits) const { return with(&Field::range, limits); }
  // For a pattern of bits, or what is only compared: it has no range.
  [[nodiscard]] Field opaque() const { return with(&Field::range, std::nullopt); }
  // Gives it a line in an item's tooltip.
  [[nodiscard]] Field shown_as(std::string_view text) const { return with(&Field::label, text); }
  // The console's `set` and `patina.set` may change it.
  [[nodiscard]] Field settable() const { return with(&Field::is_settable, true); }
  // For a count of things, which an edit to its type's starting value must not make or destroy.
  [[nodiscard]] Field conserved() const { return with(&Field::is_conserved, true); }
  [[nodiscard]] Field in_stacks(Stacking rule) const { return with(&Field::stacking, rule); }

 private:
  template <class Member, class Given>
  [[nodiscard]] Field with(Member Field::* member, Given value) const {
    Field changed = *this;
    changed.*member = value;
    return changed;
  }
};

using Fields = std::vector<Field>;

// The same rule for each.
inline Fields in_stacks(Stacking rule, Fields fields) {
  for (Field& field : fields) field.stacking = rule;
  return fields;
}

// Adds the values that `audience` may see, leaving out zeros.
void pack_fields(const Fields& fields, const void* component, Audience audience, Bundle& bundle);
// A value that is absent, or of another kind, counts as zero.
void unpack_fields(const Fields& fields, const Bundle& bundle, void* component);

// The key of a component's first field.
template <class Component>
Key key_of() {
  return Component::fields().front().key;
}

// The key of its field of that name, which it must have.
template <class Component>
Key key_of(std::string_view name) {
  const Fields fields = Component::fields();
  const auto found = std::ranges::find(fields, name, &Field::name);
  PATINA_ASSERT(found != fields.end());
  return found->key;
}

// A component whose keys come from content has these two, in place of declaring fields.
template <class Component>
concept Open = requires(Component component, Bundle bundle) {
  component.pack(bundle);
  component.assign(bundle);
};

// One that keeps its values as they are.
struct OpenComponent {
  Bundle values{};

  void pack(Bundle& bundle) const { bundle.apply(values); }
  void assign(const Bundle& own) { values = own; }
};

template <class Pointer>
struct MemberPointer;

template <class Class, class Kind>
struct MemberPointer<Kind Class::*> {
  using Component = Class;
  using Native = Kind;
  // Integers of every width, and strong types over them, travel as one kind.
  using Portable =
      std::conditional_t<(std::is_integral_v<Kind> || std::is_enum_v<Kind>) &&
                             !std::is_same_v<Kind, bool> && !std::is_same_v<Kind, EntityId>,
                         std::int64_t, Kind>;
};

template <auto member>
Field field(std::uint16_t key, std::string_view name, Audience audience = Audience::everyone) {
  using Component = typename MemberPointer<decltype(member)>::Component;
  using Native = typename MemberPointer<decltype(member)>::Native;
  using Portable = typename MemberPointer<decltype(member)>::Portable;
  return {Key{key},
          name,
          audience,
          [](const void* component) {
            return Value{static_cast<Portable>(static_cast<const Component*>(component)->*member)};
          },
          [](void* component, const Value& value) {
            static_cast<Component*>(component)->*member =
                static_cast<Native>(std::get<Portable>(value));
          },
          nullptr,
          any_number,
          {},
          std::is_same_v<Native, Tick>,
          std::is_same_v<Native, double>};
}

// A number that a method works out from the fields, for clients to show. It is neither saved nor
// hashed.
template <class Component, std::int64_t (Component::*method)() const>
Field shown_field(std::uint16_t key, std::string_view name) {
  return {Key{key}, name, Audience::everyone, [](const void* component) {
            return Value{(static_cast<const Component*>(component)->*method)()};
          }};
}

// For a vector of structs that declare fields of their own, under keys of their own.
template <auto member>
Field list_field(std::uint16_t key, std::string_view name, Audience audience) {
  using Component = typename MemberPointer<decltype(member)>::Component;
  using Element = typename MemberPointer<decltype(member)>::Native::value_type;
  static const Fields parts = Element::fields();
  return {Key{key},
          name,
          audience,
          [](const void* component) {
            std::vector<Bundle> list;
            for (const Element& element : static_cast<const Component*>(component)->*member) {
              pack_fields(parts, &element, Audience::server, list.emplace_back());
            }
            return Value{std::move(list)};
          },
          [](void* component, const Value& value) {
            auto& elements = static_cast<Component*>(component)->*member;
            elements.clear();
            for (const Bundle& bundle : std::get<std::vector<Bundle>>(value)) {
              unpack_fields(parts, bundle, &elements.emplace_back());
            }
          },
          &Element::fields};
}

}  // namespace patina
