// Lets a mod read keys and sections of its own from content, with the engine's checks and errors.

#include "server/game/effects/effects.hpp"
#include "server/script/bindings.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

struct Data {
  static constexpr const char* lua_name = "Data";

  Reader reader;
};

struct EffectList {
  static constexpr const char* lua_name = "Effects";

  std::shared_ptr<GameEffects> list;
};

const Reader& reader_of(lua_State* lua) {
  Mod::of(lua).setup(lua);
  Mod::of(lua).charge(100);
  return object_at<Data>(lua, 1).reader;
}

std::string_view kind_at(lua_State* lua, int index) {
  const std::string_view kind = text_at(lua, index);
  if (!Mod::of(lua).setup(lua).content.has_kind(kind))
    raise(lua, "there is no section '{}': a pack lists its own under 'sections' in pack.toml",
          kind);
  return kind;
}

void set_member(lua_State* lua, const std::string& name, const Reader& reader) {
  push(lua, name);
  push_object(lua, Data{reader});
  lua_rawset(lua, -3);
}

int definitions(lua_State* lua) {
  Content& content = Mod::of(lua).setup(lua).content;
  const std::string_view kind = kind_at(lua, 1);
  lua_newtable(lua);
  for (const Definition& definition : content.all(kind))
    set_member(lua, definition.name, content.read(definition));
  return 1;
}

int parts(lua_State* lua) {
  Setup& setup = Mod::of(lua).setup(lua);
  const std::string_view part = text_at(lua, 1);
  lua_newtable(lua);
  setup.each_part(
      part, [&](const Type& type, const Reader& reader) { set_member(lua, type.name, reader); });
  return 1;
}

int at(lua_State* lua) {
  push_object(lua, Data{reader_of(lua)[text_at(lua, 2)]});
  return 1;
}

int exists(lua_State* lua) {
  lua_pushboolean(lua, static_cast<int>(static_cast<bool>(reader_of(lua))));
  return 1;
}

int text(lua_State* lua) {
  push(lua, reader_of(lua).text(lua_isnoneornil(lua, 2) ? std::nullopt
                                                        : std::optional(text_at(lua, 2))));
  return 1;
}

int number(lua_State* lua) {
  const auto bound = [&](int index) {
    return number_at(lua, index, any_number.min, any_number.max);
  };
  lua_pushnumber(
      lua, reader_of(lua).number({bound(2), bound(3)},
                                 lua_isnoneornil(lua, 4) ? std::nullopt : std::optional(bound(4))));
  return 1;
}

int whole(lua_State* lua) {
  const auto bound = [&](int index) {
    return static_cast<int>(number_at(lua, index, -any_count.max, any_count.max));
  };
  lua_pushinteger(
      lua, reader_of(lua).whole(bound(2), bound(3),
                                lua_isnoneornil(lua, 4) ? std::nullopt : std::optional(bound(4))));
  return 1;
}

int flag(lua_State* lua) {
  lua_pushboolean(lua, static_cast<int>(reader_of(lua).flag(lua_toboolean(lua, 2) != 0)));
  return 1;
}

// KIND [NAME]. With a name, that is looked up in place of the value, as for a table's key.
int reference(lua_State* lua) {
  const Reader& reader = reader_of(lua);
  const Content& content = Mod::of(lua).setup(lua).content;
  const std::string_view kind = kind_at(lua, 2);
  std::optional<std::size_t> found;
  if (lua_isnoneornil(lua, 3)) {
    found = reader.reference(content.directory(kind));
  } else if (const auto named = content.directory(kind).find(text_at(lua, 3), reader.pack())) {
    found = *named;
  } else {
    reader.reject(named.error());
  }
  push(lua, found ? content.all(kind)[*found].name : "");
  return 1;
}

int list(lua_State* lua) {
  const std::vector<Reader> elements = reader_of(lua).list();
  lua_newtable(lua);
  lua_Integer index = 0;
  for (const Reader& element : elements) {
    push_object(lua, Data{element});
    lua_rawseti(lua, -2, ++index);
  }
  return 1;
}

int members(lua_State* lua) {
  const auto all = reader_of(lua).members();
  lua_newtable(lua);
  for (const auto& [name, reader] : all) {
    if (reader) set_member(lua, name, reader);
  }
  return 1;
}

int effects(lua_State* lua) {
  const Reader& reader = reader_of(lua);
  Setup& setup = Mod::of(lua).setup(lua);
  const auto read = std::make_shared<GameEffects>();
  read_game_effects(setup, reader, *read);
  // The set-up fills them in at its end, even if the script has let go of them.
  setup.finally([read] {});
  push_object(lua, EffectList{read});
  return 1;
}

int reject(lua_State* lua) {
  reader_of(lua).reject(printable_at(lua, 2, Bundle::max_text_bytes));
  return 0;
}

int apply(lua_State* lua) {
  World& world = to_change(lua);
  const std::shared_ptr<GameEffects> all = object_at<EffectList>(lua, 1).list;
  bring_about(world, *all, entity_at(lua, 2, world),
              std::get<EntityId>(value_at(lua, 3, EntityId::none, "source")));
  return 0;
}

}  // namespace

void bind_data(Binder& binder) {
  binder.functions({{"definitions", definitions}, {"parts", parts}});
  binder.methods<Data>({{"at", at},
                        {"exists", exists},
                        {"text", text},
                        {"number", number},
                        {"whole", whole},
                        {"flag", flag},
                        {"reference", reference},
                        {"list", list},
                        {"members", members},
                        {"effects", effects},
                        {"reject", reject}});
  binder.methods<EffectList>({{"apply", apply}});
}

}  // namespace patina
