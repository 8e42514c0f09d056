#include "server/script/hooks.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/script/bindings.hpp"

namespace patina {
namespace {

void call_with(lua_State* lua, Subjects subjects, const PushDetails& details, int results) {
  for (const EntityId id : subjects) push(lua, id);
  const int more = details ? details(lua) : 0;
  lua_call(lua, static_cast<int>(subjects.size()) + more, results);
}

template <Hook::Listeners Hook::* list>
int listen(lua_State* lua) {
  Mod& mod = Mod::of(lua);
  Hook* hook = hook_at(lua, 1);
  const std::string_view name = text_at(lua, 1);
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  if (hook == nullptr) return 0;
  constexpr bool is_veto = list == &Hook::vetoes;
  if (is_veto && !hook->traits.has_vetoes) raise(lua, "the event '{}' cannot be vetoed", name);
  if (list == &Hook::adjusters && !hook->traits.has_adjusters)
    raise(lua, "only 'hurt' can be changed before it happens: patina.veto forbids an event");
  mod.when_safe(lua,
                [&listeners = hook->*list,
                 callback = mod.keep(
                     lua, 2, fmt::format("the {} of '{}'", is_veto ? "veto" : "handler", name))] {
                  std::erase_if(listeners, [](const auto& other) { return !other->is_live(); });
                  listeners.push_back(callback);
                });
  return 0;
}

}  // namespace

bool Hook::is_heard() const {
  return std::ranges::any_of(handlers, &Callback::is_live) ||
         std::ranges::any_of(vetoes, &Callback::is_live);
}

PushDetails with_text(std::string_view text) {
  return [text](lua_State* lua) {
    push(lua, text);
    return 1;
  };
}

Hook& add_hook(World& world, const std::string& name, Hook::Traits traits) {
  Hook& hook = world.write_resource<Hooks>().by_name[name];
  hook.traits = traits;
  hook.awaited_at.clear();
  return hook;
}

bool concerns(const Callback& callback, Subjects subjects) {
  const EntityId own = callback.script->entity;
  return own == the_world || subjects.size() == 0 ||
         std::ranges::find(subjects, own) != subjects.end();
}

Result<> refusal_in_results(lua_State* lua) {
  if (lua_toboolean(lua, -2) != 0 || lua_type(lua, -1) != LUA_TSTRING) return {};
  return tl::unexpected(printable_at(lua, -1, Bundle::max_text_bytes));
}

Result<> announce(World& world, const Hook& hook, Subjects subjects, const PushDetails& details,
                  const Mod* only_to) {
  const bool has_subject = subjects.size() > 0;
  if (hook.handlers.empty() || !world.resource<Mods>().started ||
      (has_subject && *subjects.begin() == the_world))
    return {};
  Result<> outcome;
  const auto call = [&](lua_State* lua) {
    call_with(lua, subjects, details, 2);
    if (Result<> refusal = refusal_in_results(lua); !refusal) outcome = std::move(refusal);
  };
  for (const auto& callback : Hook::Listeners(hook.handlers)) {
    if (has_subject && !hook.traits.outlives_subject && !world.alive(*subjects.begin())) break;
    Mod& mod = *callback->mod;
    if (!callback->script->loaded || !concerns(*callback, subjects) ||
        (only_to != nullptr && only_to != &mod))
      continue;
    // One that has been stopped has not run, so a player is not told that all went well.
    const bool ran = hook.traits.is_from_players ? mod.run_for_player(*callback, call)
                                                 : mod.run(*callback, {Rights::everything}, call);
    if (!ran) outcome = fail("{}", script_has_failed);
  }
  return outcome;
}

Result<> ask(const World& world, const Hook& hook, Subjects subjects, const PushDetails& details) {
  for (const auto& callback : Hook::Listeners(hook.vetoes)) {
    if (!callback->is_live() || !concerns(*callback, subjects) || !world.resource<Mods>().started)
      continue;
    const std::string forbids = fmt::format("the mod {} forbids it", callback->mod->name());
    Result<> verdict;
    const bool answered = callback->mod->run_veto(*callback, [&](lua_State* lua) {
      call_with(lua, subjects, details, 1);
      if (lua_toboolean(lua, -1) == 0) return;
      if (lua_type(lua, -1) != LUA_TSTRING) {
        verdict = tl::unexpected(forbids);
        return;
      }
      const std::string reason = printable_at(lua, -1, Bundle::max_text_bytes);
      verdict = tl::unexpected(hook.traits.names_the_mod || reason.empty()
                                   ? fmt::format("{}: {}", forbids, reason)
                                   : reason);
    });
    // Scripts can read this reason, so it leaves out the error, whose path differs in a replay.
    if (!answered) return fail("{}: its veto has failed", forbids);
    PATINA_TRY(verdict);
  }
  return {};
}

Hook* hook_at(lua_State* lua, int index) {
  const Mod& mod = Mod::of(lua);
  auto& hooks = mod.home().write_resource<Hooks>().by_name;
  const std::string name(text_at(lua, index));
  for (const std::string& exact : {name, lower_case(mod.name() + ":" + name), lower_case(name)}) {
    if (const auto found = hooks.find(exact); found != hooks.end()) return &found->second;
  }
  if (name.find(':') != std::string::npos) {
    if (!has_pack_of(mod.home(), lower_case(name))) return nullptr;
    if (mod.declaring != nullptr) {
      Hook& awaited = add_hook(mod.home(), lower_case(name), {.has_vetoes = true});
      awaited.awaited_at = place_of_caller(lua);
      return &awaited;
    }
  }
  std::vector<std::string> names;
  names.reserve(hooks.size());
  for (const auto& [known, hook] : hooks)
    names.push_back(known.starts_with(mod.name() + ":") ? without_pack(known) : known);
  raise(lua, "there is no event '{}'{}", name, did_you_mean(name, names));
}

void add_hooks(Setup& setup) {
  const auto& hooks = setup.world.add_resource<Hooks>();
  setup.finally([&hooks, &content = setup.content] {
    for (const auto& [name, hook] : hooks.by_name) {
      if (!hook.awaited_at.empty())
        content.reject(fmt::format("{}: there is no event '{}'", hook.awaited_at, name));
    }
  });
}

void bind_hooks(Binder& binder) {
  binder.functions({{"on", listen<&Hook::handlers>},
                    {"veto", listen<&Hook::vetoes>},
                    {"before", listen<&Hook::adjusters>}});
}

}  // namespace patina
