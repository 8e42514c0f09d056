#include "server/script/sandbox.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <vector>

#include "common/assert.hpp"
#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/script/lua.hpp"
#include "server/script/metatables.hpp"
#include "server/script/prelude.hpp"

namespace patina {
namespace {

constexpr int hook_period = 1000;
constexpr int collector_pause_percent = 500;
// Copying takes time too.
constexpr std::size_t bytes_per_instruction = 32;
constexpr std::size_t max_message_bytes = 600;
// Lua would cut a file's own name short in its messages, so every chunk has this in its place.
constexpr std::string_view chunk_mark = "[string \"...\"]:";

struct TableKey {
  int type = LUA_TBOOLEAN;
  double real = 0;
  std::optional<lua_Integer> whole{};  // It tells large numbers apart.
  std::string_view text{};

  static TableKey at(lua_State* lua, int index) {
    TableKey key{lua_type(lua, index)};
    if (key.type == LUA_TBOOLEAN) {
      key.real = lua_toboolean(lua, index);
    } else if (key.type == LUA_TNUMBER) {
      key.real = lua_tonumber(lua, index);
      if (lua_isinteger(lua, index) != 0) key.whole = lua_tointeger(lua, index);
    } else if (key.type == LUA_TSTRING) {
      key.text = text_at(lua, index);
    } else {
      raise(lua, "keys that are a {} have no fixed order: use numbers or strings",
            lua_typename(lua, key.type));
    }
    return key;
  }

  void put_on_stack(lua_State* lua) const {
    if (type == LUA_TBOOLEAN) return lua_pushboolean(lua, static_cast<int>(real));
    if (type == LUA_TSTRING) return push(lua, text);
    whole ? lua_pushinteger(lua, *whole) : lua_pushnumber(lua, real);
  }

  friend auto operator<=>(const TableKey&, const TableKey&) = default;
};

int run_body(lua_State* lua) {
  const auto& body = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  body(lua);
  return 0;
}

int charge_for_script(lua_State* lua) {
  Sandbox::of(lua).charge(
      static_cast<std::int64_t>(std::clamp(luaL_checknumber(lua, 1), 0.0, 1e15)));
  return 0;
}

int sorted_keys(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  push_sorted_keys(lua, 1);
  return 1;
}

int key_after(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  // Nil comes before every type of key, and a table after.
  const TableKey last = lua_isnoneornil(lua, 2) ? TableKey{LUA_TNIL} : TableKey::at(lua, 2);
  TableKey least{LUA_TTABLE};
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    Sandbox::of(lua).charge(2);
    const TableKey key = TableKey::at(lua, -2);
    if (last < key && key < least) least = key;
  }
  least.type != LUA_TTABLE ? least.put_on_stack(lua) : lua_pushnil(lua);
  return 1;
}

// Splits "[string "..."]:12: what" into its line and the rest.
std::pair<std::string_view, std::string_view> split_position(std::string_view message) {
  const std::size_t end = message.find(": ", chunk_mark.size());
  if (!message.starts_with(chunk_mark) || end == std::string_view::npos) return {"", message};
  return {message.substr(chunk_mark.size(), end - chunk_mark.size()), message.substr(end + 2)};
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  PATINA_ASSERT(lua_ != nullptr);
  *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
  lua_sethook(
      lua_, [](lua_State* lua, lua_Debug*) { of(lua).charge(hook_period); }, LUA_MASKCOUNT,
      hook_period);
  // Most heaps are small, and by default would be marked for every few hundred rows.
  lua_gc(lua_, LUA_GCINC, collector_pause_percent, 0, 0);
  const Result<> opened = protect("", [this](lua_State*) { open_libraries(); });
  PATINA_ASSERT(opened);
}

Sandbox::~Sandbox() { lua_close(lua_); }

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  if (block == nullptr) old_size = 0;  // It is a type's tag then.
  if (size == 0) {
    std::free(block);
    self.memory_bytes_ -= old_size;
    return nullptr;
  }
  if (size > old_size && size - old_size > max_memory_bytes - self.memory_bytes_) return nullptr;
  void* moved = block != nullptr ? std::realloc(block, size) : std::malloc(size);
  if (moved != nullptr) self.memory_bytes_ += size - old_size;
  if (size > old_size)
    self.instructions_left_ -= static_cast<std::int64_t>((size - old_size) / bytes_per_instruction);
  // A few instructions that copy much could take long to reach the hook.
  if (self.instructions_left_ < -max_instructions && self.depth_ > 0) {
    lua_sethook(self.lua_, lua_gethook(self.lua_), LUA_MASKCOUNT, 1);
  }
  return moved;
}

void Sandbox::open_libraries() {
  for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                  {LUA_TABLIBNAME, luaopen_table},
                                  {LUA_STRLIBNAME, luaopen_string},
                                  {LUA_MATHLIBNAME, luaopen_math},
                                  {LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(lua_, library.name, library.func, 1);
  }
  guard_metatables(lua_);
  load_chunk(lua_, "", prelude);
  lua_pushcfunction(lua_, charge_for_script);
  lua_pushcfunction(lua_, sorted_keys);
  lua_pushcfunction(lua_, key_after);
  lua_pushcfunction(lua_, get_metafield);
  lua_call(lua_, 4, 0);
}

int Sandbox::locate_error(lua_State* lua) {
  const bool is_text = lua_isstring(lua, 1) != 0;
  const std::string message =
      is_text ? explain_confusables(
                    truncated(split_position(lua_tostring(lua, 1)).second, max_message_bytes))
              : "an error that is not a text was raised";
  const std::string place = place_of_caller(lua);
  of(lua).located_ = !place.empty();
  push(lua, place.empty() ? message : fmt::format("{}: {}", place, message));
  return 1;
}

Result<> Sandbox::protect(std::string_view place, const std::function<void(lua_State*)>& body) {
  if (lua_checkstack(lua_, 3) == 0) return fail("{}: calls are nested too deep", place);
  if (depth_++ == 0) {
    limit_call(max_instructions);
    lua_sethook(lua_, lua_gethook(lua_), LUA_MASKCOUNT, hook_period);
  }
  const int top = lua_gettop(lua_);
  lua_pushcfunction(lua_, locate_error);
  lua_pushcfunction(lua_, run_body);
  lua_pushlightuserdata(lua_, const_cast<std::function<void(lua_State*)>*>(&body));
  const int status = lua_pcall(lua_, 1, 0, top + 1);
  --depth_;
  ran_out_of_memory_ = status == LUA_ERRMEM;
  Result<> outcome;
  if (status == LUA_ERRRUN && lua_type(lua_, -1) == LUA_TSTRING) {
    const std::string message = printable(truncated(lua_tostring(lua_, -1), max_message_bytes));
    outcome = located_ || place.empty() ? fail("{}", message) : fail("{}: {}", place, message);
  } else if (status == LUA_ERRMEM) {
    outcome = fail("{}: out of memory: a mod may use {} MiB", place, max_memory_bytes >> 20U);
  } else if (status != LUA_OK) {
    outcome = fail("{}: calls are nested too deep, or the server is out of memory", place);
  }
  lua_settop(lua_, top);
  return outcome;
}

void Sandbox::charge(std::int64_t instructions) {
  instructions_left_ = std::max(instructions_left_ - instructions, -2 * max_instructions);
  if (instructions_left_ < 0)
    raise(lua_, "too much work in one call: the limit is {} instructions", limit_);
}

// A source that starts with a line break is shown as `chunk_mark`, and is kept whole.
void load_chunk(lua_State* lua, const std::string& file, std::string_view source) {
  if (luaL_loadbufferx(lua, source.data(), source.size(), ("\n" + file).c_str(), "t") == LUA_OK)
    return;
  const auto [line, what] = split_position(lua_tostring(lua, -1));
  std::size_t number = 1;
  std::from_chars(line.data(), line.data() + line.size(), number);
  // Lua shows a byte that it has no use for by its number.
  const bool is_about_a_byte = what.find("'<\\") != std::string_view::npos;
  raise(lua, "{}:{}: {}", file, number,
        is_about_a_byte ? explain_source_line(what, source, number) : std::string(what));
}

std::string place_of_caller(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] == '\n' && frame.source[1] != 0)
      return fmt::format("{}:{}", frame.source + 1, frame.currentline);
  }
  return "";
}

void push_sorted_keys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<TableKey> keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1))
    keys.push_back(TableKey::at(lua, -2));
  Sandbox::of(lua).charge(std::ssize(keys) * 20);
  std::ranges::sort(keys);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  lua_Integer index = 0;
  for (const TableKey& key : keys) {
    key.put_on_stack(lua);
    lua_rawseti(lua, -2, ++index);
  }
}

}  // namespace patina
