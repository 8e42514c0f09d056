#include "server/script/components.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "common/text.hpp"
#include "server/content/node.hpp"
#include "server/ecs/written_fields.hpp"
#include "server/game/control/control.hpp"
#include "server/game/health/health.hpp"
#include "server/game/names/names.hpp"
#include "server/game/npcs/mind.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"
#include "server/game/unpacked.hpp"
#include "server/game/walking/walking.hpp"
#include "server/script/bindings.hpp"
#include "server/script/field_defaults.hpp"

namespace patina {
namespace {

constexpr std::size_t max_components = 256;
constexpr std::size_t max_members = 64;  // NotedWrites has a bit for each.
// Of all mods' fields that clients see, at their longest, so that any entity fits one message.
constexpr std::size_t max_sent_bytes = 40'000;

// A resource.
struct Components {
  std::deque<ScriptComponent> all;
  Directory names{"component"};
  std::size_t sent_bytes = 0;
};

ScriptComponent& enrol(World& world, const std::string& pack, ScriptComponent component) {
  auto& components = world.write_resource<Components>();
  const std::string bare = component.name.substr(component.name.find(':') + 1);
  components.names.add(lower_case(pack + ":" + bare));
  return components.all.emplace_back(std::move(component));
}

ScriptComponent& show_to_scripts(World& world, const std::string& name, const Store& store,
                                 bool with_fields) {
  ScriptComponent component{name, &store};
  for (const Field& field : store.fields()) {
    if (with_fields)
      component.members.push_back({.name = std::string(field.name), .field = &field});
  }
  return enrol(world, "game", std::move(component));
}

template <class Component>
ScriptComponent& show_to_scripts(World& world, const char* name, bool with_fields = true) {
  return show_to_scripts(world, name, world.store_of<Component>(), with_fields);
}

bool is_table(const ScriptComponent::Member& member) {
  return std::holds_alternative<PlainTable>(member.fallback);
}

Property property_of(const ScriptComponent& component, const ScriptComponent::Member& member) {
  if (is_table(member)) {
    return {[&component, key = member.key](const World&, EntityId id) -> std::optional<Value> {
      const OpenComponent* found = component.own_store->find(id);
      if (found == nullptr) return std::nullopt;
      return text_of(found->values.get<PlainTable>(key));
    }};
  }
  const bool is_number = std::holds_alternative<double>(member.fallback);
  return {[&component, member](const World&, EntityId id) -> std::optional<Value> {
            const OpenComponent* found = component.own_store->find(id);
            if (found == nullptr) return std::nullopt;
            const Value* value = found->values.find(member.key);
            const double number = found->values.number(member.key);
            if (member.is_whole && number == std::floor(number) && std::abs(number) < 0x1p53) {
              return static_cast<std::int64_t>(number);
            }
            return value != nullptr ? *value : zero_like(member.fallback);
          },
          [&component, &member](World& world, EntityId id, const Value& value) -> Result<> {
            const auto* text = std::get_if<std::string>(&value);
            if (text != nullptr && (text->size() > Bundle::max_text_bytes || !is_utf8(*text))) {
              return fail("takes up to {} bytes of UTF-8", Bundle::max_text_bytes);
            }
            world.write(*component.own_store, id).set(member.key, value);
            note_write(world, component, member, id);
            return {};
          },
          is_number};
}

Property presence_of(const ScriptComponent& component) {
  return {[&component](const World&, EntityId id) -> std::optional<Value> {
            if (component.is_resource != (id == the_world)) return std::nullopt;
            return component.store->has(id);
          },
          [&component](World& world, EntityId id, const Value& wanted) -> Result<> {
            if (!std::get<bool>(wanted)) remove_component(world, component, id);
            if (std::get<bool>(wanted) && !component.store->has(id))
              add_component(world, component, id);
            return {};
          }};
}

std::string name_at(lua_State* lua, std::string_view name) {
  or_raise(lua, check_id(name));
  return std::string(name);
}

std::vector<ScriptComponent::Member> members_at(lua_State* lua, int index) {
  std::vector<ScriptComponent::Member> members;
  each_member(lua, index, {}, [&](const std::string& name) {
    if (members.size() == max_members) raise(lua, "a component may have {} fields", max_members);
    const int type = lua_type(lua, -1);
    if (type > LUA_TTABLE)
      raise(lua, "the field '{}' must be a number, a text, a table, true, false or patina.nobody",
            name);
    const Value like = type == LUA_TNUMBER    ? Value(0.0)
                       : type == LUA_TBOOLEAN ? Value(false)
                       : type == LUA_TTABLE   ? Value(PlainTable())
                       : type == LUA_TSTRING  ? Value(std::string())
                                              : Value(EntityId::none);
    members.push_back(
        {name_at(lua, name), {}, value_at(lua, -1, like, name), lua_isinteger(lua, -1) != 0});
  });
  return members;
}

void add_readouts(lua_State* lua, Catalog& catalog, const ScriptComponent& component) {
  each_member(lua, -1, {}, [&](const std::string& name) {
    const auto& member = member_named(lua, component, name);
    if (catalog.readouts.size() == Readout::max_count)
      raise(lua, "the screen has room for {} values", Readout::max_count);
    catalog.readouts.push_back({component.fresh.entries().front().key, member.key,
                                printable_at(lua, -1, max_name_bytes),
                                std::holds_alternative<std::string>(member.fallback)});
  });
}

Audience audience_at(lua_State* lua, int options, bool has_table) {
  Audience audience = has_table ? Audience::server : Audience::everyone;
  each_member(lua, options, {"seen_by", "hud", "present", "ticks"}, [&](const std::string& key) {
    if (has_table && (key == "hud" || (key == "seen_by" && text_at(lua, -1) != "server")))
      raise(lua, "clients are not sent a component that has a table: show it in a window");
    if (key != "seen_by") return;
    const std::vector<std::string> words{"everyone", "owner", "server"};
    const auto word = std::ranges::find(words, text_at(lua, -1));
    if (word == words.end()) raise(lua, "seen_by must be 'everyone', 'owner' or 'server'");
    audience = static_cast<Audience>(word - words.begin());
  });
  return audience;
}

// The fields that the options name as moments on the world's clock.
std::set<std::string> ticks_at(lua_State* lua, int options, const ScriptComponent& component) {
  std::set<std::string> names;
  if (!lua_istable(lua, options)) return names;
  if (lua_getfield(lua, options, "ticks") != LUA_TNIL) {
    if (!lua_istable(lua, -1)) raise(lua, "ticks must be a list of the names of fields");
    for (lua_Integer at = 1; lua_rawgeti(lua, -1, at) != LUA_TNIL; ++at, lua_pop(lua, 1)) {
      const std::string name(text_at(lua, -1));
      if (!std::holds_alternative<double>(member_named(lua, component, name).fallback))
        raise(lua, "the field '{}' must be a number to hold a tick", name);
      names.insert(name);
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return names;
}

const ScriptComponent& declare_new(lua_State* lua, const std::string& name, bool is_resource) {
  Setup& setup = Mod::of(lua).setup(lua);
  World& world = setup.world;
  auto& components = world.write_resource<Components>();
  if (components.all.size() == max_components)
    raise(lua, "there may be {} components", max_components);
  ScriptComponent draft{.name = name,
                        .members = members_at(lua, 2),
                        .is_resource = is_resource,
                        .is_inserted_at_start = is_resource};
  const Audience audience = audience_at(lua, 3, std::ranges::any_of(draft.members, is_table));
  for (const auto& member : draft.members) {
    if (audience == Audience::server) continue;
    components.sent_bytes +=
        16 + (std::holds_alternative<std::string>(member.fallback) ? Bundle::max_text_bytes : 0);
  }
  if (components.sent_bytes > max_sent_bytes) {
    raise(lua, "the fields that clients see could take over {} bytes: give some seen_by = 'server'",
          max_sent_bytes);
  }
  const std::set<std::string> ticks = ticks_at(lua, 3, draft);
  draft.store = draft.own_store = &world.declare(name, audience);
  draft.fresh.set(or_raise(lua, world.keys().allocate({name, false, draft.store, audience})), true);
  for (auto& member : draft.members) {
    member.key = or_raise(lua, world.keys().allocate({name + "." + member.name,
                                                      zero_like(member.fallback),
                                                      draft.store,
                                                      audience,
                                                      member.fallback,
                                                      nullptr,
                                                      {},
                                                      ticks.contains(member.name)}));
    draft.fresh.set(member.key, member.fallback);
  }
  ScriptComponent& component = enrol(world, Mod::of(lua).name(), std::move(draft));
  add_property(world, name, presence_of(component));
  for (const auto& member : component.members)
    add_property(world, name + "." + member.name, property_of(component, member));
  each_member(lua, 3, {}, [&](const std::string& key) {
    if (key == "present")
      component.is_inserted_at_start = is_resource && lua_toboolean(lua, -1) != 0;
    if (key == "hud") add_readouts(lua, setup.catalog, component);
  });
  return component;
}

// Without fields it looks one up. So it does for one of its own that is declared again.
template <bool is_resource>
int declare(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  const auto& components = mod.home().resource<Components>();
  const bool looks_up = lua_isnoneornil(lua, 2);
  const std::string name =
      looks_up ? std::string(text_at(lua, 1)) : mod.name() + ":" + name_at(lua, text_at(lua, 1));
  const bool is_known = components.names.has(lower_case(name));
  if (!looks_up && is_known && mod.declaring != nullptr) raise(lua, "{} is already declared", name);
  push_object(lua, ComponentHandle{
                       looks_up || is_known
                           ? &components.all[or_raise(lua, components.names.find(name, mod.name()))]
                           : &declare_new(lua, name, is_resource)});
  is_resource ? resource_at(lua, -1) : component_at(lua, -1);
  return 1;
}

// COMPONENT ENTITY, or RESOURCE. The rest of the arguments are left from index 3 on.
std::pair<const ScriptComponent&, EntityId> subject(lua_State* lua, Rights rights) {
  const ScriptComponent& component = *object_at<ComponentHandle>(lua, 1).component;
  const World& world = Mod::of(lua).world(lua, rights);
  if (rights == Rights::everything && component.own_store == nullptr)
    raise(lua, "{} is the game's to add and remove", component.name);
  if (!component.is_resource) return {component, entity_at(lua, 2, world)};
  lua_pushnil(lua);
  lua_insert(lua, 2);
  return {component, the_world};
}

int of(lua_State* lua) {
  const auto [component, id] = subject(lua, Rights::reading);
  push_fields(lua, component, id, true);
  return 1;
}

void forget_table(lua_State* lua, const ScriptComponent& component,
                  const ScriptComponent::Member& member, EntityId id) {
  Mod::of(lua).forget_table(
      {&component, static_cast<std::size_t>(&member - component.members.data()), id});
}

int add(lua_State* lua) {
  const auto [component, id] = subject(lua, Rights::everything);
  std::vector<std::pair<const ScriptComponent::Member*, Value>> given;
  each_member(lua, 3, {}, [&, &type = component](const std::string& name) {
    const auto& member = member_named(lua, type, name);
    given.emplace_back(&member, value_at(lua, -1, member.fallback, name));
  });
  World& world = Mod::of(lua).home();
  if (!component.store->has(id)) add_component(world, component, id);
  Bundle& values = world.write(*component.own_store, id);
  for (auto& [member, value] : given) {
    values.set(member->key, std::move(value));
    note_write(world, component, *member, id);
    forget_table(lua, component, *member, id);
  }
  push_fields(lua, component, id, true);
  return 1;
}

int remove(lua_State* lua) {
  const auto [component, id] = subject(lua, Rights::everything);
  remove_component(Mod::of(lua).home(), component, id);
  for (const auto& member : component.members) forget_table(lua, component, member, id);
  return 0;
}

Bundle read_start(const ScriptComponent& component, const Reader& reader) {
  Bundle start = component.fresh;
  for (const auto& [name, key, fallback, is_whole, field] : component.members) {
    if (const auto* number = std::get_if<double>(&fallback))
      start.set(key, reader[name].number({-1e15, 1e15}, *number));
    if (const auto* flag = std::get_if<bool>(&fallback)) start.set(key, reader[name].flag(*flag));
    if (std::holds_alternative<PlainTable>(fallback) && reader[name]) {
      auto table = table_of(*reader[name].take_whole());
      table ? start.set(key, std::move(*table)) : reader[name].reject(table.error());
    }
    if (const auto* text = std::get_if<std::string>(&fallback)) {
      start.set(key, reader[name].text(*text));
      if (reader[name].text("").size() > Bundle::max_text_bytes)
        reader[name].reject("is over 255 bytes long");
    }
  }
  return start;
}

}  // namespace

const ScriptComponent& component_at(lua_State* lua, int index) {
  const ScriptComponent& component = *object_at<ComponentHandle>(lua, index).component;
  if (component.is_resource) raise(lua, "{} is a resource, not a component", component.name);
  return component;
}

const ScriptComponent& resource_at(lua_State* lua, int index) {
  const ScriptComponent& component = *object_at<ComponentHandle>(lua, index).component;
  if (!component.is_resource) raise(lua, "{} is a component, not a resource", component.name);
  return component;
}

void add_components(Setup& setup) {
  World& world = setup.world;
  world.add_resource<Components>();
  world.declare<WrittenFields>();
  show_to_scripts<Place>(world, "Place", false).members = {{"x"},      {"y"},      {"floor"},
                                                           {"facing"}, {"holder"}, {"on_ground"}};
  show_to_scripts<Name>(world, "Name");
  show_to_scripts<Health>(world, "Health");
  show_to_scripts<Team>(world, "Team");
  show_to_scripts<Walker>(world, "Walker");
  show_to_scripts<Claim>(world, "Claim");
  show_to_scripts<Inert>(world, "Inert");
  show_to_scripts<Player>(world, "Player");
  show_to_scripts<Away>(world, "Away");
  show_to_scripts<Mind>(world, "Npc", false);
  for (const auto& [name, store] : world.resource<Properties>().for_scripts)
    show_to_scripts(world, name, *store, true);
  world.observe<Unpacked>([](World& later, const Unpacked& event) {
    for (const ScriptComponent& component : later.resource<Components>().all)
      follow_defaults(later, component, event.id);
  });
  world.observe<Inherited>([](World& later, const Inherited& from) {
    for (ScriptComponent& component : later.write_resource<Components>().all) {
      if (component.own_store != nullptr) {
        for (const EntityId id : component.store->ids()) follow_defaults(later, component, id);
      }
      // A resource that was removed stays so.
      if (from.content->has_key(component.name) || component.store->has(the_world))
        component.is_inserted_at_start = false;
    }
  });
}

void bind_components(Binder& binder, lua_State* lua) {
  binder.functions({{"component", declare<false>}, {"resource", declare<true>}});
  lua_pushlightuserdata(lua, nullptr);
  binder.constant("nobody");
  binder.methods<ComponentHandle>({{"of", of}, {"add", add}, {"remove", remove}});
  bind_fields(binder);
}

void read_components_of_types(Setup& setup) {
  const auto& components = setup.world.resource<Components>();
  setup.each_part("components", [&](Type& type, const Reader& table) {
    for (const auto& [name, reader] : table.members()) {
      if (!reader) continue;
      const auto number = components.names.find(name, reader.pack());
      if (!number) {
        reader.reject(number.error());
      } else if (const ScriptComponent& component = components.all[*number];
                 component.own_store == nullptr || component.is_resource) {
        reader.reject("is not a component that a mod declares");
      } else {
        World::starts_with(type, *component.own_store, read_start(component, reader));
      }
    }
  });
}

void insert_resources(World& world) {
  for (const ScriptComponent& component : world.resource<Components>().all) {
    if (component.is_inserted_at_start) add_component(world, component, the_world);
  }
}

}  // namespace patina
