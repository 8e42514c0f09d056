// Which entities a script asks for, and which of their components it may touch.
#pragma once

#include <vector>

#include "server/script/components.hpp"

namespace patina {

struct Query {
  static constexpr const char* lua_name = "Query";
  static constexpr std::size_t max_terms = 16;

  enum class Test : std::uint8_t { none, has, lacks, added, changed };

  struct Term {
    const ScriptComponent* component = nullptr;
    Test test = Test::none;
    Access::Mode mode = Access::Mode::none;  // A filter gives none.
  };

  std::vector<Term> terms{};
};

// Fails if it would have to try every entity there is.
Result<> check_query(const Query& query);
// A component of one entity that both could reach, with one of them writing. Null if there is none.
const ScriptComponent* contested(const Query& one, const Query& other);

// Pushes the entities that match now, by rising id.
void push_rows(lua_State* lua, const Query& query, Stamp since);

}  // namespace patina
