// A modded scenario with the connected player ada, for tests of what mods show and hear.
#pragma once

#include "tests/support/modded.hpp"

namespace patina {

struct Talking : Modded {
  explicit Talking(std::string_view script, ScenarioOptions options = {})
      : Modded(script, std::move(options)) {}

  // The lines of chat that have reached it, after a moment.
  std::vector<std::string> heard_by(Actor& actor) {
    run(300ms);
    std::vector<std::string> texts;
    for (const ChatLine& line : actor.client.take_chat()) texts.push_back(line.text);
    return texts;
  }
  // The names of those that its client has, after a moment.
  std::vector<std::string> windows_of(const Actor& actor) {
    run(300ms);
    std::vector<std::string> names;
    for (const auto& [name, root] : actor.client.windows()) names.push_back(name);
    return names;
  }

  Actor& ada = join("ada", {10, 10});
};

using testing::ElementsAre;
using testing::IsEmpty;

}  // namespace patina
