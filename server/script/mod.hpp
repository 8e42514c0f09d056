// One mod: its Lua state, its scripts, and all that each of them has registered.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/content/packs.hpp"
#include "server/script/lua.hpp"
#include "server/script/mods.hpp"
#include "server/script/sandbox.hpp"
#include "server/script/table_fields.hpp"

namespace patina {

class Mod;
struct Agent;
struct RunCondition;
struct Script;

// What a call into Lua may touch. Each may do all that those before it may.
enum class Rights : std::uint8_t {
  declaring,   // The top level of main.lua, before there is a world.
  parameters,  // A system that may run beside others.
  reading,     // A veto, or a condition in a tree.
  fields,      // A task. It may also write the fields of mods' components.
  everything,
};

// A Lua function that a script has handed over.
struct Callback {
  Mod* mod = nullptr;
  std::shared_ptr<Script> script{};
  int reference = LUA_NOREF;  // That again once it is stopped.
  std::string place{};        // FILE:LINE where it was handed over.
  std::string role{};         // Such as "the system 'charge'".

  [[nodiscard]] bool is_live() const;
};

// A system or a set.
struct Scheduled {
  Schedule* schedule = nullptr;
  std::string name{};
  std::shared_ptr<Callback> callback{};
  std::shared_ptr<RunCondition> condition{};
};

// A file that is loaded for the world, or for one entity.
struct Script {
  std::string name{};  // Its path in the pack, without .lua.
  EntityId entity = the_world;
  bool loaded = true;
  int globals = LUA_NOREF;
  std::vector<std::weak_ptr<Callback>> callbacks{};
  std::vector<Scheduled> scheduled{};
  bool loading = false;  // An entity's, until the end of its `on_script_loaded`.
};

class Mod : public Sandbox {
 public:
  // For a chain of calls that cause each other, such as handlers of each other's events.
  static constexpr std::int64_t max_instructions_in_a_row = 4 * max_instructions;
  static constexpr std::size_t max_deferred = 100'000;
  static constexpr std::size_t max_reported = 100;
  // A veto is never stopped, so one that has failed at a greater cost than this gets only this
  // much from then on, and may use it up only so often in a tick.
  static constexpr std::int64_t max_instructions_after_overrun = 250'000;
  static constexpr int max_overruns_per_tick = 8;

  struct Call {
    Rights rights = Rights::declaring;
    Scope* scope = nullptr;  // The world, unless given.
    Agent* agent = nullptr;  // In a task.
    std::shared_ptr<Script> script{};
  };

  Mod(World& home, const Pack& pack);
  Mod(const Mod&) = delete;
  Mod& operator=(const Mod&) = delete;
  ~Mod();

  static Mod& of(lua_State* lua) { return static_cast<Mod&>(Sandbox::of(lua)); }

  // Runs `body` with those rights.
  Result<> enter(Call call, std::string_view place, const std::function<void(lua_State*)>& body);
  // `body` finds the function on the stack, and calls it.
  Result<> invoke(const Callback& callback, Call call, const std::function<void(lua_State*)>& body);
  // The same, but an error is reported and stops the callback. Gives whether it ran to its end.
  bool run(Callback& callback, Call call, const std::function<void(lua_State*)>& body);
  // The same for a veto, which is asked again after an error.
  bool run_veto(const Callback& veto, const std::function<void(lua_State*)>& body);
  // The same for what a player causes and gives arguments to. So that no player can turn it off for
  // all, an error stops it only if the call was dear.
  bool run_for_player(Callback& callback, const std::function<void(lua_State*)>& body);
  void stop(Callback& callback) { let_go(std::exchange(callback.reference, LUA_NOREF)); }
  void let_go(int reference);

  // For bindings.
  [[nodiscard]] const Call& call() const { return call_; }
  // Differs for each call from outside.
  [[nodiscard]] std::uint64_t call_number() const { return report_.calls; }
  // These raise an error unless the call has those rights; is the top level of main.lua.
  World& world(lua_State* lua, Rights needed) const;
  Setup& setup(lua_State* lua) const;
  // Of the function at that index. It belongs to the running script.
  std::shared_ptr<Callback> keep(lua_State* lua, int index, std::string role);
  // At the next moment when the world may change. That may be now.
  void when_safe(lua_State* lua, std::function<void()> action);
  // At such a moment, but never now.
  void defer(lua_State* lua, std::function<void()> action);
  void defer(Scope& scope, std::function<void()> action);

  // A call may lead to another mod's, while it has a table field open. These keep the two equal:
  // before this mod reads the field, and after it has written it.
  void collect_table(const OpenTables::Place& place);
  void share_table(const OpenTables::Place& place, const PlainTable& value);
  // In this mod, and in those.
  void forget_table(const OpenTables::Place& place);

  void report_error(const std::string& message);
  void report_warning(const std::string& message);
  void log(const std::string& line);

  [[nodiscard]] const std::string& name() const { return report_.name; }
  [[nodiscard]] ModReport report() const;
  [[nodiscard]] World& home() const { return world_; }

  struct File {
    std::string path;
    std::string source;
  };
  std::map<std::string, File> files;             // By Script::name, in lower case.
  std::vector<std::shared_ptr<Script>> scripts;  // The first is main.lua's, even if there is none.
  std::set<std::string> failed_later;            // The places whose calls of `later` are ignored.
  Setup* declaring = nullptr;
  OpenTables open_tables;

 private:
  struct Overruns {
    Tick tick{};
    int count = 0;  // In that tick.
  };

  void close_tables_after_error(std::string_view place);

  World& world_;
  std::vector<Mod*>& callers_;
  ModReport report_;
  Call call_;
  int depth_ = 0;
  bool was_dear_ = false;  // The last call from outside.
  std::uint64_t settling_ = 0;
  std::int64_t instructions_in_a_row_ = 0;
  std::deque<std::function<void()>> deferred_;
  std::map<std::string, Overruns> overruns_;  // By the place of the veto.
  Tick logged_at_{};
  int lines_logged_ = 0;
};

// A resource.
struct Mods {
  std::vector<std::unique_ptr<Mod>> all;  // In the order of their packs.
  const Content* content = nullptr;
  const Directory* types = nullptr;
  // Whose calls with every right are under way. None runs beside them.
  std::vector<Mod*> callers{};
  bool started = false;
  bool is_starting = false;  // The scripts are being told that they have loaded.
  // The mods whose `on_world_created` has run in this world, whether they are loaded or not.
  std::set<std::string> created{};
};

// Whether the pack of a pack:name, in lower case, is loaded.
bool has_pack_of(const World& world, std::string_view name);

// An entity that is alive.
EntityId entity_at(lua_State* lua, int index, const World& world);

}  // namespace patina
