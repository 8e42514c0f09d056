// A scenario whose main.lua has some things declared for it, all on its first line.
#pragma once

#include <gmock/gmock.h>

#include "server/ecs/world.hpp"
#include "tests/support/scenario.hpp"

namespace patina {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A, B and R are two components and a resource, each with a number `n`. `note(text)` adds to a
// list that the command `notes` takes. The command `call NAME` runs a global function.
inline std::string with_globals(std::string_view script) {
  return "A = patina.component('A', { n = 0 }) B = patina.component('B', { n = 0 }) "
         "R = patina.resource('R', { n = 0 }) update = patina.schedule('Update') "
         "system, query, when = patina.system, patina.query, patina.conditions "
         "local notes = {} function note(text) notes[#notes + 1] = tostring(text) end "
         "function noting(label) return system(label, function() note(label) end) end "
         "patina.command('notes', '', function() local all = table.concat(notes, ' ') notes = {} "
         "return all end) "
         "patina.command('call', '', function(name, ...) return _G[name](...) end) " +
         std::string(script);
}

inline constexpr const char* modded_types = R"(
  [item.a]
  components = { A = { n = 1 } }
  [item.ab]
  components = { A = { n = 2.0 }, B = { n = 5 } }
)";

struct Modded : Scenario {
  explicit Modded(std::string_view script, ScenarioOptions options = {})
      : Scenario(completed(script, std::move(options))) {}

  std::string notes() { return value("notes"); }
  std::string notes_after(Ticks ticks) {
    step(ticks);
    return notes();
  }

 private:
  static ScenarioOptions completed(std::string_view script, ScenarioOptions options) {
    options.script = with_globals(script);
    options.content = modded_types + options.content;
    return options;
  }
};

}  // namespace patina
