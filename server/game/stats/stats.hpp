// Named numbers, and what modifies them: (base + flats) x multipliers.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/setup.hpp"

namespace patina {

struct Modifier {
  static constexpr double max_multiplier = 1e6;

  double flat = 0;
  double multiplier = 1;

  void add(const Modifier& other);
};

// By the stat's name.
using Modifiers = std::map<std::string, Modifier, std::less<>>;

// As a Bundle, it is true under the key of each condition that the entity has.
class Conditions {
 public:
  static constexpr Audience audience = Audience::everyone;
  // On one entity, so that its record fits a datagram.
  static constexpr std::size_t max_count = 32;

  Conditions() = default;
  Conditions(const Conditions& other) { store(other.keys()); }
  Conditions(Conditions&&) noexcept = default;
  Conditions& operator=(const Conditions&) = delete;
  Conditions& operator=(Conditions&&) noexcept = default;
  ~Conditions() = default;

  // Rising.
  [[nodiscard]] std::span<const Key> keys() const {
    return many_ ? std::span<const Key>(*many_) : std::span<const Key>(few_.data(), few_count_);
  }
  [[nodiscard]] bool has(Key condition) const;
  void set(Key condition, bool on);

  void pack(Bundle& bundle) const;
  void assign(const Bundle& own);

 private:
  void store(std::span<const Key> keys);

  // Every rusty item has one of these, so it is small, and holds a few without allocating.
  std::array<Key, 3> few_{};
  std::uint16_t few_count_ = 0;
  std::unique_ptr<std::vector<Key>> many_;
};

struct ConditionChanged {
  EntityId id{};
  Key condition{};
  bool on = false;
};

// Raised when anything but a condition has changed what modifies an entity.
struct ModifiersChanged {
  EntityId id{};
};

struct Condition {
  Key key{};
  std::string label{};
  std::optional<Color> color{};
  Modifiers modifiers{};
  // If not empty, only types with this part can have the condition, each in a variant of its own.
  std::string needs_part{};
  std::string mark{};        // Shown with the colour, for those who cannot tell that.
  Ticks duration_ticks = 0;  // 0 if it lasts until it is taken off.
};

// Setting up.

// Lets conditions name the stat, the console read it, and clients explain it.
void declare_stat(Setup& setup, const std::string& stat, std::string unit = {});
void set_base(Type& type, std::string_view stat, double base);
// `name` is pack:id. The condition's key is given to it here.
Result<> declare_condition(Setup& setup, const std::string& name, Condition condition);
[[nodiscard]] const std::vector<std::string>& stat_names(const Scope& scope);
// `name` is pack:id, and must be defined.
Condition& condition_named(Setup& setup, std::string_view name);
// What the condition does to this type, in place of what it does to others.
void set_variant(Setup& setup, Type& type, const Condition& variant);
// A table of stats, each with `flat` and `multiplier`.
Modifiers read_modifiers(Setup& setup, const Reader& table);
// Rejects it, once every stat is declared, unless `name` is one.
void require_stat(Setup& setup, const std::string& name, const Reader& reader);

// Adds to `total` what a feature has for that stat of the entity, as gear does.
using ModifierSource = void (*)(const Scope&, EntityId, std::string_view stat, Modifier& total);
void add_modifier_source(World& world, ModifierSource source);

// For a field that follows a stat. It is called when any of the entity's stats may have changed.
void observe_stats(World& world, void (*update)(World&, EntityId));

void add_stats(Setup& setup);

// Playing.

// Never below 0. The base is 0 where the type has none.
double stat(const Scope& scope, EntityId id, std::string_view stat);
// The same, from another base.
double stat_from(const Scope& scope, EntityId id, std::string_view stat, double base);
bool has_stat(const Scope& scope, EntityId id, std::string_view stat);
// By pack:id, or by an id that is unique.
Result<Key> find_condition(const Scope& scope, std::string_view name);
bool has_condition(const Scope& scope, EntityId id, Key condition);
// Giving it again starts its duration afresh.
Result<> set_condition(World& world, EntityId id, Key condition, bool on);
// Gives it for this long, whatever its own duration.
Result<> set_condition_for(World& world, EntityId id, Key condition, Ticks ticks);

}  // namespace patina
