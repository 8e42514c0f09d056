#include "server/game/actions/actions.hpp"

#include <algorithm>
#include <deque>

#include "common/input_names.hpp"
#include "server/game/audits.hpp"
#include "server/game/control/connection_events.hpp"
#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/effects/effects.hpp"
#include "server/game/health/health.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/space/space.hpp"
#include "server/game/unpacked.hpp"
#include "server/game/vetoes.hpp"
#include "server/game/walking/walking.hpp"
#include "server/game/windows/stored_windows.hpp"

namespace patina {
namespace {

// A press may arrive this much before the cooldown ends, as delays vary. It gains nothing, since
// the next cooldown counts from the end of this one.
constexpr double early_seconds = 0.15;
constexpr Range cooldowns{0, 86'400};

// A resource, in the order of the catalog's actions.
struct ActionEffects {
  std::deque<GameEffects> all;
};

// On a character that has used an action.
struct Acting {
  struct Entry {
    std::string name{};
    Tick ready = Tick::never;
    bool held = false;
    bool latched = false;
    int dash_steps = 0;
    std::uint16_t heading = 0;

    [[nodiscard]] ActionState state() const { return {held, latched, dash_steps, {heading}}; }
    void set(const ActionState& now) {
      held = now.held;
      latched = now.latched;
      dash_steps = now.dash_steps;
      heading = now.heading.hundredths;
    }

    static Fields fields() {
      return {field<&Entry::name>(raw(action_keys::name), "name"),
              field<&Entry::ready>(raw(action_keys::ready), "ready"),
              field<&Entry::held>(raw(action_keys::held), "held"),
              field<&Entry::latched>(raw(action_keys::latched), "latched"),
              field<&Entry::dash_steps>(raw(action_keys::dash_steps), "dash_steps")
                  .within({0, ActionRule::max_dash_seconds * TickRate::max_per_second}),
              field<&Entry::heading>(raw(action_keys::heading), "heading")
                  .within({0, Angle::full_turn - 1})};
    }
  };

  std::vector<Entry> list{};

  static Fields fields() { return {list_field<&Acting::list>(231, "actions", Audience::owner)}; }
};

const std::vector<ActionLook>& all_actions(const Scope& scope) {
  return scope.resource<Catalog>().actions;
}

bool is_known(const Scope& scope, const Acting::Entry& entry) {
  return std::ranges::count(all_actions(scope), entry.name, &ActionLook::name) > 0;
}

const Acting::Entry* find_entry(const Scope& scope, EntityId who, const ActionLook& action) {
  const auto* acting = scope.find<Acting>(who);
  if (acting == nullptr) return nullptr;
  const auto found = std::ranges::find(acting->list, action.name, &Acting::Entry::name);
  return found != acting->list.end() ? &*found : nullptr;
}

Acting::Entry& write_entry(World& world, EntityId who, const ActionLook& action) {
  auto& list = world.write<Acting>(who).list;
  const auto found = std::ranges::find(list, action.name, &Acting::Entry::name);
  return found != list.end() ? *found : list.emplace_back(Acting::Entry{action.name});
}

Result<> start(World& world, EntityId who, const ActionLook& action, const Input& input,
               Ticks early_ticks) {
  const Acting::Entry* before = find_entry(world, who, action);
  if (before != nullptr && before->held) return {};
  if (before != nullptr && world.now() + early_ticks < before->ready) {
    return fail("{} is ready in {:.1f} s", action.label,
                std::max(world.rate().seconds(before->ready - world.now()), 0.1));
  }
  PATINA_TRY(ask_vetoes(world, ActionStarted{who, &action}));
  Acting::Entry& entry = write_entry(world, who, action);
  ActionState state;
  start_action(action.rule, input, state);
  entry.set(state);
  entry.ready = std::max(entry.ready, world.now()) + action.rule.cooldown_ticks;
  if (action.rule.pace == 1) allow_reopening(world, who);  // To move is not to ask for a window.
  world.raise(ActionStarted{who, &action});
  return {};
}

void apply_to(World& world, Intent& intent) {
  const std::vector<ActionLook>& actions = all_actions(world);
  const Input pressed = intent.input;
  for (std::size_t number = 0; number < actions.size(); ++number) {
    const ActionLook& action = actions[number];
    if ((pressed.actions_pressed & action_bit(number)) != 0) {
      explain_failure(world, intent.who,
                      start(world, intent.who, action, pressed, world.rate().ticks(early_seconds)));
    }
    const Acting::Entry* entry = find_entry(world, intent.who, action);
    if (entry == nullptr || !entry->state().is_active()) continue;
    ActionState state = entry->state();
    continue_action(action.rule, number, state, intent.input);
    if (entry->held && !state.held) world.raise(ActionEnded{intent.who, &action});
    if (state != entry->state()) write_entry(world, intent.who, action).set(state);
  }
}

void apply_all(World& world) {
  for (Intent& intent : world.write_resource<Intents>().list) {
    if (!world.alive(intent.who) || world.has<Inert>(intent.who)) continue;
    if (intent.input.actions_pressed != 0 || world.has<Acting>(intent.who)) apply_to(world, intent);
  }
}

// A request has no steps to change, so its dash is a push of the same length.
Result<RequestValue> request(const ActionLook& action, World& world, EntityId who,
                             std::span<const Argument> arguments) {
  if (!arguments.empty() && std::get<std::int64_t>(arguments[0]) == 0) {
    stop_action(world, who, action);
    return {};
  }
  const Angle facing = whereabouts(world, who).facing;
  PATINA_TRY(start(world, who, action, {.aim = facing}, 0));
  Acting::Entry& entry = write_entry(world, who, action);
  entry.latched = entry.held;
  const double seconds = world.rate().seconds(std::exchange(entry.dash_steps, 0));
  if (const auto* walker = world.find<Walker>(who))
    knock_back(world, who, facing.direction() * (walker->speed * action.rule.pace * seconds));
  return {};
}

void stop_all(World& world, EntityId who) {
  for (const ActionLook& action : all_actions(world)) stop_action(world, who, action);
}

// After a reload, an action may be gone, or no longer be held.
void fit_to_content(World& world, EntityId who) {
  auto& list = world.write<Acting>(who).list;
  std::erase_if(list, [&](const Acting::Entry& entry) { return !is_known(world, entry); });
  for (Acting::Entry& entry : list) {
    const ActionRule& rule =
        std::ranges::find(all_actions(world), entry.name, &ActionLook::name)->rule;
    entry.held = entry.held && rule.is_held;
    entry.latched = entry.latched && entry.held;
    entry.dash_steps = std::min(entry.dash_steps, rule.dash_steps);
    entry.ready = std::min(entry.ready,
                           world.now() + rule.cooldown_ticks + world.rate().ticks(early_seconds));
  }
  if (list.empty()) world.remove<Acting>(who);
}

void follow_content(World& world, const Inherited& /*from*/) {
  for (const EntityId who : world.all_with<Acting>()) fit_to_content(world, who);
}

void audit_actions(const World& world, Faults& faults) {
  for (const EntityId who : world.store_of<Acting>().ids()) {
    for (const Acting::Entry& entry : world.get<Acting>(who).list) {
      if (!is_known(world, entry) || (entry.latched && !entry.held))
        faults.push_back(fmt::format("{} is wrongly in the action {}", raw(who), entry.name));
    }
  }
}

std::vector<std::string> read_keys(const Reader& reader) {
  std::vector<std::string> keys;
  for (const Reader& key : reader.text_or_list(ActionLook::max_keys)) {
    const auto name = find_input_name(key.text());
    name ? keys.push_back(*name) : key.reject(name.error());
  }
  return keys;
}

ActionRule read_rule(const Reader& reader, TickRate rate) {
  ActionRule rule{reader["hold"].flag(false)};
  if (const double seconds = reader["cooldown"].number(cooldowns, 0); seconds > 0)
    rule.cooldown_ticks = rate.ticks(seconds);
  const Reader move = reader["move"];
  if (!move) return rule;
  rule.pace = move["speed"].number({0, ActionRule::max_pace});
  if (!rule.is_held) {
    rule.dash_steps =
        static_cast<int>(rate.ticks(move["seconds"].number({0.01, ActionRule::max_dash_seconds})));
  } else if (move["seconds"]) {
    move["seconds"].reject(
        "is for a dash, and an action that is held lasts as long as its key is down");
  }
  return rule;
}

void read_actions(Setup& setup) {
  auto& effects = setup.world.add_resource<ActionEffects>().all;
  for (const Definition& definition : setup.content.all("action")) {
    const Reader reader = setup.content.read(definition);
    ActionLook action{definition.name, reader["label"].label(definition.id()),
                      read_keys(reader["key"]), read_rule(reader, setup.world.rate())};
    read_game_effects(setup, reader["effects"], effects.emplace_back());
    if (setup.catalog.actions.size() == ActionRule::max_count) {
      reader.reject(
          fmt::format("is one too many: a game may have {} actions", ActionRule::max_count));
    } else {
      setup.catalog.actions.push_back(std::move(action));
    }
  }
}

}  // namespace

bool is_holding(const Scope& scope, EntityId who, const ActionLook& action) {
  const Acting::Entry* entry = find_entry(scope, who, action);
  return entry != nullptr && entry->held;
}

void stop_action(World& world, EntityId who, const ActionLook& action) {
  const Acting::Entry* entry = find_entry(world, who, action);
  if (entry == nullptr || !entry->state().is_active()) return;
  if (entry->held) world.raise(ActionEnded{who, &action});
  write_entry(world, who, action).set({});
}

void add_actions(Setup& setup) {
  World& world = setup.world;
  world.declare<Acting>(is_not_the_world);
  world.add_resource<Vetoes<ActionStarted>>();
  world.observe<Inherited>(follow_content);
  world.observe<Unpacked>([](World& changed, const Unpacked& event) {
    if (changed.has<Acting>(event.id)) fit_to_content(changed, event.id);
  });
  add_audit(world, audit_actions);
  read_actions(setup);
  if (setup.catalog.actions.empty()) return;

  setup.catalog.assign(Role::actions, key_of<Acting>());
  for (const ActionLook& action : setup.catalog.actions) {
    Verb verb{action.name, {}, std::bind_front(request, std::cref(action))};
    if (action.rule.is_held) verb.parameters = {{"HELD", ArgumentKind::whole, {0, 1}, true}};
    add_verb(setup, std::move(verb));
  }
  world.observe<ActionStarted>([](World& changed, const ActionStarted& event) {
    const auto number = static_cast<std::size_t>(event.action - all_actions(changed).data());
    bring_about(changed, changed.resource<ActionEffects>().all[number], event.who, event.who);
  });
  const auto stop = [](World& changed, const auto& event) { stop_all(changed, event.id); };
  world.observe<Died>(stop);
  world.observe<Departed>(stop);
  world.observe<Disconnected>(stop);
  setup.update.add({.name = "actions.apply",
                    .sets = {sets::inputs},
                    .after = {"control.aim"},
                    .run_alone = apply_all});
}

}  // namespace patina
