// The words that mods add for content to use: effects, conditions, and trees' tasks and conditions.

#include "server/game/npcs/words.hpp"

#include <algorithm>
#include <array>

#include "common/space/tile_map.hpp"
#include "common/text.hpp"
#include "server/content/node.hpp"
#include "server/game/effects/effects.hpp"
#include "server/game/stats/stats.hpp"
#include "server/script/bindings.hpp"
#include "server/script/world_arguments.hpp"

namespace patina {
namespace {

// In the order of Progress.
constexpr std::array progress_names{"failure", "success", "running"};

// Content outlives the world that was set up from it, and is nested only so deep.
void push_node(lua_State* lua, const Node& node) {
  luaL_checkstack(lua, 4, nullptr);
  std::visit(
      [lua]<class Kind>(const Kind& held) {
        if constexpr (std::is_same_v<Kind, Node::Table>) {
          lua_newtable(lua);
          for (const auto& [key, member] : held) {
            push_node(lua, member);
            lua_setfield(lua, -2, key.c_str());
          }
        } else if constexpr (std::is_same_v<Kind, Node::List>) {
          lua_newtable(lua);
          lua_Integer index = 0;
          for (const Node& element : held) {
            push_node(lua, element);
            lua_rawseti(lua, -2, ++index);
          }
        } else {
          push_value(lua, held);
        }
      },
      node.value);
}

std::string word_at(lua_State* lua) {
  or_raise(lua, check_id(text_at(lua, 1)));
  return std::string(text_at(lua, 1));
}

std::shared_ptr<Callback> meaning_at(lua_State* lua, const char* kind) {
  return Mod::of(lua).keep(lua, 2, fmt::format("the {} '{}'", kind, word_at(lua)));
}

// With a kind, the value is the full name of one of its definitions.
Node read_effect_value(const Content& content, const std::string& kind, const Reader& reader) {
  if (kind.empty()) return *reader.take_whole();
  const auto number = reader.reference(content.directory(kind));
  return {number ? content.all(kind)[*number].name : ""};
}

int effect(lua_State* lua) {
  Setup& setup = Mod::of(lua).setup(lua);
  std::string kind;
  each_member(lua, 3, {"names"}, [&](const std::string& /*key*/) {
    kind = text_at(lua, -1);
    if (!setup.content.has_kind(kind)) raise(lua, "there is no section '{}'", kind);
  });
  declare_game_effect(
      setup, word_at(lua),
      [callback = meaning_at(lua, "effect"), kind, &content = setup.content](const Reader& reader) {
        return [callback, value = read_effect_value(content, kind, reader)](
                   World& world, EntityId user, EntityId source) {
          callback->mod->run(*callback, {Rights::everything}, [&](lua_State* state) {
            push(state, user);
            push_node(state, value);
            push(state, world.alive(source) ? source : EntityId::none);
            lua_call(state, 3, 0);
          });
        };
      });
  return 0;
}

Progress progress_at(lua_State* lua, int index) {
  const std::string_view word = lua_type(lua, index) == LUA_TSTRING ? text_at(lua, index) : "";
  const auto* found = std::ranges::find(progress_names, word);
  if (found == progress_names.end())
    raise(lua, "a task must return 'success', 'failure' or 'running'");
  return static_cast<Progress>(found - progress_names.begin());
}

int task(lua_State* lua) {
  auto& words = Mod::of(lua).setup(lua).world.write_resource<TreeWords>();
  words.tasks.add(word_at(lua), [callback = meaning_at(lua, "task")](Setup&, const Reader& reader) {
    return [callback, value = reader.take_whole()](Agent& agent) {
      Progress progress = Progress::failure;
      callback->mod->run(*callback, {.rights = Rights::fields, .agent = &agent},
                         [&](lua_State* state) {
                           push(state, agent.id);
                           push_node(state, *value);
                           lua_pushboolean(state, static_cast<int>(agent.fresh));
                           lua_call(state, 3, 1);
                           progress = progress_at(state, -1);
                         });
      return progress;
    };
  });
  return 0;
}

int tree_condition(lua_State* lua) {
  auto& words = Mod::of(lua).setup(lua).world.write_resource<TreeWords>();
  words.conditions.add(word_at(lua),
                       [callback = meaning_at(lua, "condition")](Setup&, const Reader& reader) {
                         return [callback, value = reader.take_whole()](const Agent& agent) {
                           bool holds = false;
                           callback->mod->run(*callback, {Rights::reading}, [&](lua_State* state) {
                             push(state, agent.id);
                             push_node(state, *value);
                             lua_call(state, 2, 1);
                             holds = lua_toboolean(state, -1) != 0;
                           });
                           return holds;
                         };
                       });
  return 0;
}

Agent& agent_of(lua_State* lua) {
  Agent* agent = Mod::of(lua).call().agent;
  if (agent == nullptr) raise(lua, "only a task can steer an NPC");
  Mod::of(lua).charge(100);
  return *agent;
}

int walk_to(lua_State* lua) {
  Agent& agent = agent_of(lua);
  const int floor = lua_isnoneornil(lua, 3)
                        ? agent.place.floor
                        : static_cast<int>(number_at(lua, 3, 0, MapSize::max_floors - 1));
  const Ground goal{
      {number_at(lua, 1, 0, MapSize::max_side), number_at(lua, 2, 0, MapSize::max_side)}, floor};
  push(lua, progress_names.at(raw(go_to(agent, goal))));
  return 1;
}

int aim(lua_State* lua) {
  Agent& agent = agent_of(lua);
  agent.input.aim = Angle::from_degrees(number_at(lua, 1, -1e6, 1e6));
  agent.steering.aims = true;
  return 0;
}

int press(lua_State* lua) {
  constexpr std::array<const char*, 5> buttons{"use", "reload", "drop", "interact", nullptr};
  agent_of(lua).input.pressed.add(static_cast<Button>(
      1U << static_cast<unsigned>(luaL_checkoption(lua, 1, nullptr, buttons.data()))));
  return 0;
}

int condition(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  Setup& setup = mod.setup(lua);
  Condition condition{.label = word_at(lua)};
  each_member(lua, 2, {"label", "color", "modifiers", "duration"}, [&](const std::string& key) {
    if (key == "label") {
      condition.label = text_at(lua, -1);
      or_raise(lua, check_name(condition.label));
    } else if (key == "color") {
      condition.color = parse_color(text_at(lua, -1));
      if (!condition.color) raise(lua, "color must be a colour such as '#733814'");
    } else if (key == "duration") {
      condition.duration_ticks =
          setup.world.rate().ticks(number_at(lua, -1, interval_range.min, interval_range.max));
    } else {
      condition.modifiers = modifiers_at(lua, -1, setup.world);
    }
  });
  const std::string name = mod.name() + ":" + lower_case(word_at(lua));
  or_raise(lua, declare_condition(setup, name, std::move(condition)));
  push(lua, name);
  return 1;
}

}  // namespace

void bind_words(Binder& binder) {
  binder.functions({{"effect", effect},
                    {"condition", condition},
                    {"task", task},
                    {"tree_condition", tree_condition}});
  binder.functions({{"walk_to", walk_to}, {"aim", aim}, {"press", press}}, "npc");
}

}  // namespace patina
