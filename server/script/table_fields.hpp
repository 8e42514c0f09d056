// Fields that hold a table. A script gets a real table, the same one throughout a call, and what it
// has done to it is written to the component when that call ends.
#pragma once

#include <map>
#include <utility>

#include "server/script/plain_data.hpp"

namespace patina {

class Scope;
struct ScriptComponent;

class OpenTables {
 public:
  struct Place {
    const ScriptComponent* component = nullptr;
    std::size_t member = 0;
    EntityId id{};
  };

  // Pushes the table. `value` is what the field holds now.
  void push(lua_State* lua, const Place& place, const PlainTable& value, bool writable);
  // After the table at that index has been written to the field as `value`.
  void adopt(lua_State* lua, const Place& place, int index, PlainTable value);
  // When the component is removed, or the field is given anew.
  void forget(const Place& place);

  // For when another mod, which this one's call has led to, reads or has written that field.
  [[nodiscard]] bool has(const Place& place) const { return open_.contains(order_of(place)); }
  void write_through(lua_State* lua, Scope& scope, const Place& place);
  void refresh(lua_State* lua, const Place& place, const PlainTable& value);

  [[nodiscard]] bool has_writable() const;
  // If it raises an error, the table at fault is forgotten, and the rest are still open.
  void write_back(lua_State* lua, Scope& scope);
  void clear() { open_.clear(); }
  [[nodiscard]] bool empty() const { return open_.empty(); }

 private:
  struct Open {
    Place place{};
    PlainTable value{};
    lua_Integer slot = 0;
    bool writable = false;
  };

  // By entity and key, which is the same in every run.
  using Order = std::pair<EntityId, Key>;
  static Order order_of(const Place& place);
  void hold(lua_State* lua, const Place& place, PlainTable value, bool writable);
  static void write(lua_State* lua, Scope& scope, Open& open);

  std::map<Order, Open> open_;
  lua_Integer slots_ = 0;
};

}  // namespace patina
