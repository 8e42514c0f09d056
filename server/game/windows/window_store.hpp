// Where stored windows are kept, and how they outlast a reload.
#pragma once

#include <map>
#include <set>

#include "server/game/windows/stored_windows.hpp"

namespace patina {

// A resource.
class WindowStore {
 public:
  struct Entry {
    std::shared_ptr<const Widget> root{};
    EntityId near{};
    // By key, what was given for each widget in which the player has since entered something.
    std::map<std::string, std::string> given{};
    Tick shown_at = Tick::never;
    bool is_updated = false;    // It was shown in an earlier tick too, a moment before.
    bool is_dismissed = false;  // It is kept only so that updates do not open it again.
    // These follow from the root.
    std::size_t widgets = 0;
    bool has_live_items = false;
  };

  using Name = std::pair<EntityId, std::string>;  // With the viewer.
  using Entries = std::map<Name, Entry>;

  Entry* find(const Name& name);
  [[nodiscard]] const Entry* find(const Name& name) const;
  void put(const Name& name, Entry entry);
  void erase(const Name& name);

  [[nodiscard]] const Entries& all() const { return entries_; }
  // Without those for everyone that stand over entities.
  [[nodiscard]] std::vector<Name> names_for(EntityId viewer) const;
  // Those that stand over it, or must be near it.
  [[nodiscard]] std::vector<Name> names_at(EntityId anchor) const;
  [[nodiscard]] const std::set<Name>& with_near() const { return with_near_; }
  [[nodiscard]] std::size_t over_entities() const { return over_entities_; }
  [[nodiscard]] std::size_t widgets() const { return widgets_; }

 private:
  Entries entries_;
  std::set<Name> listed_;  // For `names_for`.
  std::set<std::pair<EntityId, Name>> by_anchor_;
  std::set<Name> with_near_;
  std::size_t over_entities_ = 0;
  std::size_t widgets_ = 0;
};

inline bool is_over_an_entity(const Widget& root) {
  return root.placement == Widget::Placement::over;
}

// Calls `visit` for each widget, parents first.
template <class SomeWidget, class Visit>
void each_widget(SomeWidget& root, const Visit& visit) {
  visit(root);
  for (auto& child : root.children) each_widget(child, visit);
}

// As a keepsake, which names types and models by name.
std::vector<Bundle> pack_windows(const World& world);
void unpack_windows(World& world, const std::vector<Bundle>& packed);

}  // namespace patina
