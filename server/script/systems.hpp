// A script's system: how it is described, and how it is run.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/script/queries.hpp"
#include "server/script/run_conditions.hpp"

namespace patina {

struct ResourceParameter {
  const ScriptComponent* resource = nullptr;
  Access::Mode mode{};
};

using Parameter = std::variant<Query, ResourceParameter>;

// Its function is its user value.
struct Draft {
  static constexpr const char* lua_name = "System";

  std::string label{};
  std::vector<Parameter> parameters{};
  RunCondition condition{};
  std::vector<std::string> after{};
  std::vector<std::string> before{};
  std::vector<std::string> sets{};
  bool exclusive = false;
};

// Fails if two of them could reach the same thing, and one writes it.
Result<> check_parameters(const Draft& draft);
// Without its order. `scheduled` has its name, its function and its own copy of the condition.
System make_system(const Scheduled& scheduled, const Draft& draft);

// The name of a system or a set.
std::string label_at(lua_State* lua, int index);
// For a list of what a system or a set is ordered against.
void add_name(lua_State* lua, int index, std::vector<std::string>& names);

}  // namespace patina
