// What scripts show and say to players, and how players answer: windows, chat and verbs.

#include "server/game/players/players.hpp"

#include "common/text.hpp"
#include "server/game/chat/chat.hpp"
#include "server/game/chat/chat_commands.hpp"
#include "server/game/interaction/object_verbs.hpp"
#include "server/game/windows/window_store.hpp"
#include "server/script/bindings.hpp"
#include "server/script/hooks.hpp"
#include "server/script/widgets.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

constexpr std::size_t max_window_name_bytes = 64;
constexpr std::size_t max_told_bytes = 4000;
// Its address is `patina.everyone`.
constexpr char everyone_mark = 0;

EntityId viewer_at(lua_State* lua, int index) {
  if (lua_touserdata(lua, index) == &everyone_mark) return everyone;
  return entity_at(lua, index, Mod::of(lua).home());
}

std::string window_name_at(lua_State* lua, int index) {
  const std::string_view name = text_at(lua, index);
  if (name.empty() || name.size() > max_window_name_bytes || printable(name) != name)
    raise(lua, "a window's name is one line of 1 to {} bytes", max_window_name_bytes);
  return Mod::of(lua).name() + ":" + std::string(name);
}

// A player who has gone, or is too far off, is no fault of the script's. A limit is.
int show(lua_State* lua) {
  check_running(lua);
  Mod& mod = Mod::of(lua);
  const EntityId viewer = viewer_at(lua, 1);
  const auto window = std::make_shared<StoredWindow>(window_at(lua, 3, mod.home()));
  return now_or_later(lua, [&mod, viewer, window, name = window_name_at(lua, 2),
                            place = place_of_caller(lua)](World& world) {
    Result<> usable = check_viewer(world, viewer, *window);
    if (!usable) return usable;
    Result<> stored = store_window(world, viewer, name, std::move(*window));
    if (!stored)
      mod.report_error(
          fmt::format("{}: {}; the window {} is not shown", place, stored.error(), name));
    return stored;
  });
}

int hide(lua_State* lua) {
  check_running(lua);
  return now_or_later(lua,
                      [viewer = viewer_at(lua, 1), name = window_name_at(lua, 2)](World& world) {
                        remove_window(world, viewer, name);
                        return Result<>();
                      });
}

int shown(lua_State* lua) {
  const World& world = to_read(lua);
  lua_pushboolean(lua,
                  static_cast<int>(is_stored(world, viewer_at(lua, 1), window_name_at(lua, 2))));
  return 1;
}

int tell_player(lua_State* lua) {
  check_running(lua);
  const EntityId hearer = viewer_at(lua, 1);
  const std::string text(text_at(lua, 2));
  if (text.size() > max_told_bytes)
    raise(lua, "a player may be told {} bytes at once", max_told_bytes);
  bool is_verbatim = false;
  each_member(lua, 3, {"verbatim"},
              [&](const std::string& /*key*/) { is_verbatim = lua_toboolean(lua, -1) != 0; });
  return now_or_later(lua, [hearer, text, is_verbatim](World& world) {
    return tell(world, hearer == everyone ? EntityId::none : hearer, text, is_verbatim);
  });
}

void push_entered(lua_State* lua, const Widget& widget) {
  if (!widget.takes_a_value()) return lua_pushnil(lua);
  if (widget.kind != Widget::Kind::number) return push(lua, widget.value);
  const double number = number_of(widget);
  number == std::floor(number) ? lua_pushinteger(lua, static_cast<lua_Integer>(number))
                               : lua_pushnumber(lua, number);
}

int push_click(lua_State* lua, const Click& click) {
  push(lua, std::string_view(click.window).substr(click.window.find(':') + 1));
  push(lua, click.widget.key);
  push_entered(lua, click.widget);
  lua_newtable(lua);
  each_widget(click.root, [&](const Widget& widget) {
    if (!widget.takes_a_value()) return;
    push_entered(lua, widget);
    lua_setfield(lua, -2, widget.key.c_str());
  });
  push(lua, click.near);
  return 5;
}

// Calls a player's command or verb, whose arguments are on the stack. It may answer with a text, or
// refuse with nil or false and a reason.
Result<RequestValue> answer_player(World& world, EntityId player, Callback& callback,
                                   const PushDetails& arguments) {
  Result<RequestValue> outcome;
  const bool ran = callback.mod->run_for_player(callback, [&](lua_State* lua) {
    push(lua, player);
    lua_call(lua, 1 + arguments(lua), 2);
    if (lua_type(lua, -2) == LUA_TSTRING)
      outcome->emplace(std::string(truncated(text_at(lua, -2), max_told_bytes)));
    if (const Result<> refusal = refusal_in_results(lua); !refusal)
      outcome = tl::unexpected(refusal.error());
  });
  if (!ran) return fail("{}", script_has_failed);
  if (outcome && *outcome) std::ignore = tell(world, player, std::get<std::string>(**outcome));
  return outcome;
}

int chat_command(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  if (mod.call().rights != Rights::declaring) to_change(lua);
  ChatCommand command{printable_at(lua, 1, 100), printable_at(lua, 2, 140)};
  each_member(lua, 4, {"operator"}, [&](const std::string& /*key*/) {
    command.is_for_operators = lua_toboolean(lua, -1) != 0;
  });
  const auto callback = mod.keep(lua, 3, fmt::format("the chat command '{}'", command.usage));
  command.is_live = [callback] { return callback->is_live(); };
  command.run = [callback](World& world, EntityId player, std::span<const std::string> words) {
    return answer_player(world, player, *callback, [&](lua_State* state) {
      luaL_checkstack(state, static_cast<int>(words.size()), nullptr);
      for (const std::string& word : words) push(state, word);
      return static_cast<int>(words.size());
    });
  };
  or_raise(lua, add_chat_command(mod.home(), std::move(command)));
  return 0;
}

int verb(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  Setup& setup = mod.setup(lua);
  Type& type = setup.world.types()[raw(type_at(lua, 1))];
  ObjectVerb added{std::string(text_at(lua, 2)), std::string(text_at(lua, 3))};
  or_raise(lua, check_name(added.label));
  added.act = [callback = mod.keep(lua, 4, fmt::format("the verb '{}'", added.name))](
                  World& world, EntityId who, EntityId object) {
    const auto push_object_id = [object](lua_State* state) {
      push(state, object);
      return 1;
    };
    return answer_player(world, who, *callback, push_object_id).map([](const RequestValue&) {});
  };
  or_raise(lua, add_object_verb(setup, type, std::move(added)));
  return 0;
}

}  // namespace

void add_window_hooks(World& world) {
  add_hook(world, "clicked", {.is_from_players = true});
  add_hook(world, "dismissed", {.is_from_players = true});
}

void listen_to_own_windows(Mod& mod) {
  const auto& hooks = mod.home().resource<Hooks>().by_name;
  const auto clicked = [&mod, &hook = hooks.at("clicked")](World& world,
                                                           const Click& click) -> Result<> {
    return announce(
        world, hook, {click.player}, [&](lua_State* lua) { return push_click(lua, click); }, &mod);
  };
  const auto dismissed = [&mod, &hook = hooks.at("dismissed")](World& world, EntityId player,
                                                               const std::string& window) {
    const std::string_view name = std::string_view(window).substr(mod.name().size() + 1);
    announce(world, hook, {player}, with_text(name), &mod);
  };
  listen_to_windows(mod.home(), mod.name() + ":", {clicked, dismissed});
}

void bind_players(Binder& binder, lua_State* lua) {
  binder.functions({{"show", show},
                    {"hide", hide},
                    {"shown", shown},
                    {"tell", tell_player},
                    {"chat_command", chat_command},
                    {"verb", verb}});
  lua_pushlightuserdata(lua, const_cast<char*>(&everyone_mark));
  binder.constant("everyone");
}

}  // namespace patina
