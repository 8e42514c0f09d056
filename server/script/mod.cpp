#include "server/script/mod.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/steady_now.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr int max_lines_per_tick = 50;
constexpr std::size_t max_line_bytes = 2000;
constexpr std::size_t max_callbacks = 4096;
constexpr int max_faulty_tables = 8;
// What a function of the API counts as.
constexpr std::int64_t instructions_per_binding = 100;
constexpr std::int64_t instructions_per_call = 1000;

// Gives whether it is new, and there is room for it.
bool note(std::vector<std::string>& lines, const std::string& line) {
  if (lines.size() == Mod::max_reported || std::ranges::count(lines, line) > 0) return false;
  lines.push_back(line);
  return true;
}

}  // namespace

bool Callback::is_live() const { return reference != LUA_NOREF && script->loaded; }

Mod::Mod(World& home, const Pack& pack)
    : scripts{std::make_shared<Script>(Script{"main"})},
      world_(home),
      callers_(home.write_resource<Mods>().callers),
      report_{pack.name} {}

// A script and its systems hold each other.
Mod::~Mod() {
  for (const auto& script : scripts) script->scheduled.clear();
}

Result<> Mod::enter(Call call, std::string_view place,
                    const std::function<void(lua_State*)>& body) {
  const bool may_chain = call.rights == Rights::everything;
  if (may_chain && std::exchange(settling_, world_.settlings()) != world_.settlings())
    instructions_in_a_row_ = 0;
  if (may_chain && instructions_in_a_row_ > max_instructions_in_a_row) {
    return fail("{}: calls keep causing each other: the limit is {} instructions in a row", place,
                max_instructions_in_a_row);
  }
  const Time began = depth_ == 0 ? steady_now() : Time();
  if (depth_++ == 0) ++report_.calls;
  if (call.scope == nullptr) call.scope = &world_;
  std::swap(call_, call);
  if (may_chain) callers_.push_back(this);
  Result<> outcome = protect(place, [&](lua_State* lua) {
    body(lua);
    if (depth_ == 1 && !open_tables.empty()) open_tables.write_back(lua, *call_.scope);
  });
  if (depth_ == 1) {
    was_dear_ = ran_out_of_memory() || instructions_used() > max_instructions_after_overrun;
    if (may_chain) instructions_in_a_row_ += instructions_per_call + instructions_used();
    if (!open_tables.empty()) close_tables_after_error(place);
    report_.busy += steady_now() - began;
  }
  if (may_chain) callers_.pop_back();
  std::swap(call_, call);
  --depth_;
  return outcome;
}

// What was done before an error stays done, so the tables must show it too.
void Mod::close_tables_after_error(std::string_view place) {
  for (int tries = 0; tries < max_faulty_tables && open_tables.has_writable(); ++tries)
    std::ignore =
        protect(place, [&](lua_State* lua) { open_tables.write_back(lua, *call_.scope); });
  open_tables.clear();
}

// A table that cannot be written is reported when the call that has it ends.
void Mod::collect_table(const OpenTables::Place& place) {
  for (Mod* caller : callers_) {
    if (caller == this || !caller->open_tables.has(place)) continue;
    std::ignore = caller->protect(
        "", [&](lua_State* lua) { caller->open_tables.write_through(lua, world_, place); });
  }
}

void Mod::share_table(const OpenTables::Place& place, const PlainTable& value) {
  for (Mod* caller : callers_) {
    if (caller == this || !caller->open_tables.has(place)) continue;
    std::ignore = caller->protect(
        "", [&](lua_State* lua) { caller->open_tables.refresh(lua, place, value); });
  }
}

void Mod::forget_table(const OpenTables::Place& place) {
  open_tables.forget(place);
  for (Mod* caller : callers_) caller->open_tables.forget(place);
}

Result<> Mod::invoke(const Callback& callback, Call call,
                     const std::function<void(lua_State*)>& body) {
  call.script = callback.script;
  return enter(std::move(call), callback.place, [&](lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.reference);
    body(lua);
  });
}

bool Mod::run(Callback& callback, Call call, const std::function<void(lua_State*)>& body) {
  if (!callback.is_live()) return false;
  const Result<> outcome = invoke(callback, std::move(call), body);
  if (outcome) return true;
  report_error(fmt::format("{}; {} is stopped", outcome.error(), callback.role));
  stop(callback);
  return false;
}

bool Mod::run_veto(const Callback& veto, const std::function<void(lua_State*)>& body) {
  // Within another call of this mod, it shares that one's limit.
  const bool is_outermost = depth_ == 0;
  const auto earlier = overruns_.find(veto.place);
  const bool is_limited = is_outermost && earlier != overruns_.end();
  if (is_limited && earlier->second.tick == world_.now() &&
      earlier->second.count == max_overruns_per_tick) {
    return false;
  }
  const Result<> outcome = invoke(veto, {Rights::reading}, [&](lua_State* lua) {
    if (is_limited) limit_call(max_instructions_after_overrun);
    body(lua);
  });
  if (outcome) return true;
  if (is_outermost && was_dear_) {
    Overruns& overruns = overruns_[veto.place];
    if (overruns.tick != world_.now()) overruns = {world_.now()};
    ++overruns.count;
  }
  report_error(fmt::format("{}; {} forbids that move", outcome.error(), veto.role));
  return false;
}

bool Mod::run_for_player(Callback& callback, const std::function<void(lua_State*)>& body) {
  if (!callback.is_live()) return false;
  const Result<> outcome = invoke(callback, {Rights::everything}, body);
  if (outcome) return true;
  const bool stops = depth_ == 0 && was_dear_;
  report_error(fmt::format("{}; {} {}", outcome.error(), callback.role,
                           stops ? "is stopped" : "has failed"));
  if (stops) stop(callback);
  return false;
}

void Mod::let_go(int reference) {
  std::ignore =
      protect("", [reference](lua_State* lua) { luaL_unref(lua, LUA_REGISTRYINDEX, reference); });
}

World& Mod::world(lua_State* lua, Rights needed) const {
  Sandbox::of(lua).charge(instructions_per_binding);
  if (call_.rights >= needed) return world_;
  if (call_.rights == Rights::declaring)
    raise(lua, "there is no world yet: do this in on_script_loaded");
  if (call_.rights == Rights::parameters) {
    raise(lua,
          "a system touches only its parameters: do this in patina.later, or make the system "
          "exclusive");
  }
  raise(lua, "the world cannot be changed from here: do this in patina.later");
}

Setup& Mod::setup(lua_State* lua) const {
  if (declaring == nullptr) raise(lua, "this can be declared only at the top level of main.lua");
  return *declaring;
}

std::shared_ptr<Callback> Mod::keep(lua_State* lua, int index, std::string role) {
  luaL_checktype(lua, index, LUA_TFUNCTION);
  auto& kept = call_.script->callbacks;
  if (kept.size() == max_callbacks) {
    std::erase_if(kept,
                  [](const auto& other) { return other.expired() || !other.lock()->is_live(); });
    if (kept.size() > max_callbacks / 2)
      raise(lua, "a script may have {} systems and handlers", max_callbacks / 2);
  }
  lua_pushvalue(lua, index);
  auto callback = std::make_shared<Callback>(Callback{
      this, call_.script, luaL_ref(lua, LUA_REGISTRYINDEX), place_of_caller(lua), std::move(role)});
  kept.push_back(callback);
  return callback;
}

void Mod::when_safe(lua_State* lua, std::function<void()> action) {
  if (call_.rights == Rights::parameters) return defer(lua, std::move(action));
  action();
}

void Mod::defer(lua_State* lua, std::function<void()> action) {
  if (deferred_.size() >= max_deferred)
    raise(lua, "{} calls are already waiting for later", max_deferred);
  defer(*call_.scope, std::move(action));
}

void Mod::defer(Scope& scope, std::function<void()> action) {
  deferred_.push_back(std::move(action));
  scope.later([this](World&) {
    const std::function<void()> next = std::move(deferred_.front());
    deferred_.pop_front();
    next();
  });
}

void Mod::report_error(const std::string& message) {
  ++report_.error_count;
  const std::string line = fmt::format("{} (mod {})", message, name());
  if (note(report_.errors, line) && world_.resource<Mods>().started) spdlog::error("{}", line);
}

void Mod::report_warning(const std::string& message) {
  const std::string line = fmt::format("{} (mod {})", printable(message), name());
  if (note(report_.warnings, line)) spdlog::warn("{}", line);
}

void Mod::log(const std::string& line) {
  if (std::exchange(logged_at_, world_.now()) != world_.now()) lines_logged_ = 0;
  if (lines_logged_ > max_lines_per_tick) return;
  const bool is_last = lines_logged_++ == max_lines_per_tick;
  spdlog::info("{}: {}", name(),
               is_last ? "(more lines in this tick are left out)"
                       : printable(truncated(line, max_line_bytes)));
}

ModReport Mod::report() const {
  ModReport report = report_;
  report.memory_bytes = memory_bytes();
  return report;
}

bool has_pack_of(const World& world, std::string_view name) {
  return std::ranges::count(world.resource<Mods>().content->packs(), name.substr(0, name.find(':')),
                            &Pack::name) > 0;
}

EntityId entity_at(lua_State* lua, int index, const World& world) {
  const auto id = static_cast<EntityId>(luaL_checkinteger(lua, index));
  if (!world.alive(id) || id == the_world)
    raise(lua, "there is no entity {}", lua_tointeger(lua, index));
  return id;
}

}  // namespace patina
