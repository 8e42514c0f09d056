#include "server/script/systems.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/script/bindings.hpp"

namespace patina {
namespace {

constexpr std::size_t max_parameters = 16;
constexpr std::size_t max_orderings = 64;

Access access_of(const Draft& draft, const Mod& mod) {
  Access access;
  access.take_turns_on(&mod);
  draft.condition.declare_reads(access);
  for (const Parameter& parameter : draft.parameters) {
    if (const auto* resource = std::get_if<ResourceParameter>(&parameter)) {
      access.grant(*resource->resource->store, resource->mode);
      continue;
    }
    for (const auto& [component, test, mode] : std::get<Query>(parameter).terms) {
      access.grant(*component->store, test == Query::Test::changed ? Access::Mode::read : mode);
    }
  }
  return access;
}

struct Running {
  Draft draft;
  std::shared_ptr<Callback> callback;
  std::shared_ptr<RunCondition> condition;

  [[nodiscard]] bool is_due(const Scope& scope) const {
    const auto is_there = [](const Parameter& parameter) {
      const auto* resource = std::get_if<ResourceParameter>(&parameter);
      return resource == nullptr || resource->resource->store->has(the_world);
    };
    return callback->is_live() && std::ranges::all_of(draft.parameters, is_there) &&
           condition->decide(scope);
  }

  void run(Scope& scope) const {
    callback->mod->run(*callback,
                       {draft.exclusive ? Rights::everything : Rights::parameters, &scope},
                       [&](lua_State* lua) {
                         for (const Parameter& parameter : draft.parameters) {
                           if (const auto* resource = std::get_if<ResourceParameter>(&parameter)) {
                             push_fields(lua, *resource->resource, the_world,
                                         resource->mode == Access::Mode::write);
                           } else {
                             push_rows(lua, std::get<Query>(parameter), scope.last_run());
                           }
                         }
                         lua_call(lua, static_cast<int>(draft.parameters.size()), 0);
                       });
  }
};

int new_system(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  push_object(lua, Draft{label_at(lua, 1)}, 1);
  lua_pushvalue(lua, 2);
  lua_setiuservalue(lua, -2, 1);
  return 1;
}

// Each of a system's methods changes it, and gives it back.
template <void (*change)(lua_State*, Draft&)>
int method(lua_State* lua) {
  auto& draft = object_at<Draft>(lua, 1);
  change(lua, draft);
  if (draft.parameters.size() > max_parameters) {
    draft.parameters.pop_back();
    raise(lua, "a system may have {} parameters", max_parameters);
  }
  lua_settop(lua, 1);
  return 1;
}

void take_query(lua_State* lua, Draft& draft) {
  or_raise(lua, check_query(object_at<Query>(lua, 2)));
  draft.parameters.emplace_back(object_at<Query>(lua, 2));
}

template <Access::Mode mode>
void take_resource(lua_State* lua, Draft& draft) {
  draft.parameters.emplace_back(ResourceParameter{&resource_at(lua, 2), mode});
}

template <std::vector<std::string> Draft::* list>
void take_name(lua_State* lua, Draft& draft) {
  add_name(lua, 2, draft.*list);
}

void take_condition(lua_State* lua, Draft& draft) {
  draft.condition.add(lua, object_at<RunCondition>(lua, 2));
}
void make_exclusive(lua_State* /*lua*/, Draft& draft) { draft.exclusive = true; }

}  // namespace

Result<> check_parameters(const Draft& draft) {
  const auto& parameters = draft.parameters;
  for (auto one = parameters.begin(); one != parameters.end(); ++one) {
    for (auto other = one + 1; other != parameters.end(); ++other) {
      const auto* ours = std::get_if<ResourceParameter>(&*one);
      const auto* theirs = std::get_if<ResourceParameter>(&*other);
      if (ours != nullptr && theirs != nullptr && ours->resource == theirs->resource &&
          std::max(ours->mode, theirs->mode) == Access::Mode::write) {
        return fail("it asks for {} twice, once to write", ours->resource->name);
      }
      if (ours != nullptr || theirs != nullptr) continue;
      if (const auto* component = contested(std::get<Query>(*one), std::get<Query>(*other))) {
        return fail(
            "two of its queries conflict: they could reach {} of one entity, and one writes it; "
            "keep them apart with `with` and `without`",
            component->name);
      }
    }
  }
  return {};
}

System make_system(const Scheduled& scheduled, const Draft& draft) {
  const auto running =
      std::make_shared<Running>(Running{draft, scheduled.callback, scheduled.condition});
  System system{.name = scheduled.name, .access = access_of(draft, *scheduled.callback->mod)};
  system.condition = [running](const Scope& scope) { return running->is_due(scope); };
  if (draft.exclusive) system.run_alone = [running](World& world) { running->run(world); };
  if (!draft.exclusive) system.run = [running](Scope& scope) { running->run(scope); };
  return system;
}

std::string label_at(lua_State* lua, int index) {
  or_raise(lua, check_name(text_at(lua, index)));
  return std::string(text_at(lua, index));
}

void add_name(lua_State* lua, int index, std::vector<std::string>& names) {
  if (names.size() == max_orderings)
    raise(lua, "one system or set may be ordered against {} others", max_orderings);
  names.emplace_back(truncated(text_at(lua, index), 1024));
}

void bind_systems(Binder& binder) {
  binder.functions({{"system", new_system}});
  binder.methods<Draft>({{"query", method<take_query>},
                         {"resource", method<take_resource<Access::Mode::write>>},
                         {"resource_read", method<take_resource<Access::Mode::read>>},
                         {"run_if", method<take_condition>},
                         {"after", method<take_name<&Draft::after>>},
                         {"before", method<take_name<&Draft::before>>},
                         {"in_set", method<take_name<&Draft::sets>>},
                         {"exclusive", method<make_exclusive>}});
}

}  // namespace patina
