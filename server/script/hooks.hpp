// The events that scripts can hear or veto, by name, and who listens to each.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/script/mod.hpp"

namespace patina {

struct Hook {
  using Listeners = std::vector<std::shared_ptr<Callback>>;

  struct Traits {
    bool has_vetoes = false;
    bool has_adjusters = false;
    bool is_from_players = false;  // See Mod::run_for_player.
    bool names_the_mod = false;    // In the reason that a veto gives.
    bool outlives_subject = false;
  };

  Traits traits{};
  // Only while a mod listens to one that a later mod has yet to declare: where it does.
  std::string awaited_at{};
  Listeners handlers{};
  Listeners vetoes{};
  Listeners adjusters{};

  [[nodiscard]] bool is_heard() const;
};

// A resource. A mod's own are named pack:name.
struct Hooks {
  std::map<std::string, Hook, std::less<>> by_name;
};

// The first arguments. An entity's script hears only of what names its entity.
using Subjects = std::initializer_list<EntityId>;
// Pushes the rest, and gives their number.
using PushDetails = std::function<int(lua_State*)>;
// The text outlives the result.
PushDetails with_text(std::string_view text);

// It stays where it is.
Hook& add_hook(World& world, const std::string& name, Hook::Traits traits = {});
bool concerns(const Callback& callback, Subjects subjects);

// What a player is told of a script's error.
inline constexpr const char* script_has_failed = "that has failed: the server's log says why";
// Of the last two values on the stack: nil or false, and then a reason, is a refusal.
Result<> refusal_in_results(lua_State* lua);

// A handler is not told of what an earlier one has despawned. Gives the last error or refusal.
Result<> announce(World& world, const Hook& hook, Subjects subjects,
                  const PushDetails& details = {}, const Mod* only_to = nullptr);
Result<> ask(const World& world, const Hook& hook, Subjects subjects,
             const PushDetails& details = {});

// The event that the text at that index names, for the running mod. Null for one of a pack that is
// not loaded.
Hook* hook_at(lua_State* lua, int index);

}  // namespace patina
