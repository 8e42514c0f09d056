// What a feature is handed once, to declare its components, read its parts and add its systems.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "proto/catalog.hpp"
#include "server/content/content.hpp"
#include "server/ecs/schedule.hpp"

namespace patina {

// The sets of the Update schedule, in the order in which they run.
namespace sets {
inline constexpr const char* control = "game.control";
inline constexpr const char* inputs = "game.inputs";
inline constexpr const char* movement = "game.movement";
inline constexpr const char* pickup = "game.pickup";
inline constexpr const char* projectiles = "game.projectiles";
inline constexpr const char* timers = "game.timers";
}  // namespace sets

// What is known of the content that a world's entities were made with.
struct EarlierContent {
  std::function<bool(std::string_view name)> has_key;
  // Of the entity's type. Only the keys that are written out in the code have their meaning.
  std::function<const Bundle&(EntityId)> initial_of;
};

// Raised in a world that has taken over from another or from a save, before any `Spawned`.
struct Inherited {
  const EarlierContent* content = nullptr;
  const World* earlier = nullptr;  // Null for a save.
};

// A serialised resource: state that is in no component, and must outlast a reload or a restart. It
// names content by name.
struct Keepsake {
  std::string name;
  std::vector<Bundle> (*pack)(const World&) = nullptr;
  void (*unpack)(World&, const std::vector<Bundle>&) = nullptr;
  // It matters only while play goes on without a break, so saves skip it.
  bool is_transient = false;
  // If its entries belong to entities, and go with those to another world: the entries of one, and
  // the fields of an entry. `unpack` must then add to what is there.
  std::vector<Bundle> (*pack_for)(const World&, EntityId) = nullptr;
  Fields (*fields)() = nullptr;
};

// A resource.
using Keepsakes = std::vector<Keepsake>;

class Setup {
 public:
  using Read = std::function<void(Type& type, const Reader& reader)>;

  // Gives the world its types, the Update schedule, and the resources that all features share.
  Setup(World& empty_world, Content& loaded, int threads);

  // With the reader of the whole type. An empty `section` means all of them.
  void each_type(std::string_view section, const Read& read);
  // For the types that list this part, with the part's reader.
  void each_part(std::string_view part, const Read& read);
  [[nodiscard]] TypeLook& look(const Type& type) const { return catalog.types[raw(type.id)]; }

  // "item", "character" or "object".
  [[nodiscard]] const std::string& section_of(const Type& type) const {
    return content.all("type")[raw(type.id)].section;
  }
  // The type that the text names, or the first if it names none.
  [[nodiscard]] TypeId type_named(const Reader& reader) const {
    return static_cast<TypeId>(reader.reference(content.directory("type")).value_or(0));
  }
  // For a part that needs, or rules out, one that another feature reads.
  [[nodiscard]] bool lists(const Type& type, std::string_view part) const;
  // How the type shows a cue. It is made if there is none, and is valid until the next is.
  Effect& effect(const Type& type, Key cue) const;

  // A schedule that a feature runs itself. Mods find it by its name.
  Schedule& add_schedule(const std::string& name);
  // For checks that need every feature's declarations.
  void finally(std::function<void()> step) { last_steps_.push_back(std::move(step)); }
  // Fails with every fault in the content.
  Result<> finish();

  World& world;
  Content& content;
  Schedule& update;
  Catalog& catalog;

 private:
  void publish_keys();

  int threads_;
  std::vector<std::function<void()>> last_steps_;
};

}  // namespace patina
