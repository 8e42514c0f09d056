// One Lua state, guarded against mistakes: it has no files, processes or clocks, its memory and
// instructions are limited, and it behaves the same in every run. It is no guard against malice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "common/result.hpp"

namespace patina {

class Sandbox {
 public:
  static constexpr std::size_t max_memory_bytes = std::size_t{64} * 1024 * 1024;
  // For one call from outside, with all the calls inside it.
  static constexpr std::int64_t max_instructions = 50'000'000;

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  // All use of the state goes through this. An error starts with FILE:LINE where Lua knows them,
  // and else with `place`.
  Result<> protect(std::string_view place, const std::function<void(lua_State*)>& body);
  // Counts work that is done outside Lua's own instructions. Raises the error if none are left.
  void charge(std::int64_t instructions);
  // Lowers the limit for the call from outside that has just begun.
  void limit_call(std::int64_t instructions) { instructions_left_ = limit_ = instructions; }

  // By the last call from outside.
  [[nodiscard]] std::int64_t instructions_used() const { return limit_ - instructions_left_; }
  [[nodiscard]] bool ran_out_of_memory() const { return ran_out_of_memory_; }
  [[nodiscard]] std::size_t memory_bytes() const { return memory_bytes_; }

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static int locate_error(lua_State* lua);
  void open_libraries();

  std::size_t memory_bytes_ = 0;
  std::int64_t limit_ = max_instructions;
  std::int64_t instructions_left_ = 0;
  bool ran_out_of_memory_ = false;
  int depth_ = 0;
  bool located_ = false;  // Whether the error under way has its file and line.
  lua_State* lua_ = nullptr;
};

// Leaves the function on the stack. Bytecode is refused.
void load_chunk(lua_State* lua, const std::string& file, std::string_view source);
// FILE:LINE of the innermost running function that is a mod's. Empty if there is none.
std::string place_of_caller(lua_State* lua);
// Pushes an array of the keys of a table: false and true, then numbers, then strings, each rising.
void push_sorted_keys(lua_State* lua, int table);

}  // namespace patina
