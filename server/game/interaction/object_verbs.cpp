#include "server/game/interaction/object_verbs.hpp"

#include <algorithm>
#include <deque>

#include "common/text.hpp"
#include "server/game/control/control.hpp"
#include "server/game/effects/effects.hpp"
#include "server/game/interaction/interactive.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/players/players.hpp"
#include "server/game/requests/requests.hpp"
#include "server/game/vetoes.hpp"
#include "server/game/windows/stored_windows.hpp"

namespace patina {
namespace {

constexpr const char* menu_window = "verbs";

// A part.
struct ObjectVerbs {
  std::deque<ObjectVerb> list{};
};

// The object's own comes first.
std::vector<const char*> verbs_for(const World& world, EntityId who, EntityId object) {
  std::vector<const char*> names;
  if (world.part<Interactive>(object) != nullptr) names.push_back(own_verb);
  if (!has_verbs(world, object) || !world.has<Player>(who)) return names;
  for (const ObjectVerb& verb : world.part<ObjectVerbs>(object)->list)
    names.push_back(verb.name.c_str());
  return names;
}

// Null for the object's own.
const ObjectVerb* find_object_verb(const World& world, EntityId object, std::string_view name) {
  const auto* verbs = world.part<ObjectVerbs>(object);
  if (verbs == nullptr) return nullptr;
  const auto found = std::ranges::find(verbs->list, name, &ObjectVerb::name);
  return found != verbs->list.end() ? &*found : nullptr;
}

Result<std::string> describe(const World& world, EntityId who, EntityId object, const char* name) {
  if (const ObjectVerb* verb = find_object_verb(world, object, name)) return verb->label;
  const std::string& words = world.resource<Catalog>().type(world.type_of(object).id).verb;
  const DescribeInteraction own = world.part<Interactive>(object)->describe;
  return own != nullptr ? own(world, who, object, words) : words;
}

Result<> perform(World& world, const Interacted& event) {
  PATINA_TRY(ask_vetoes(world, event));
  if (const ObjectVerb* verb = find_object_verb(world, event.object, event.verb)) {
    if (verb->act) PATINA_TRY(verb->act(world, event.who, event.object));
  } else {
    PATINA_TRY(world.part<Interactive>(event.object)->act(world, event.who, event.object));
  }
  world.raise(event);
  return {};
}

Result<> perform_named(World& world, EntityId who, EntityId object, const std::string& name) {
  const std::vector<const char*> names = verbs_for(world, who, object);
  const auto found = std::ranges::find(names, lower_case(name));
  if (found != names.end()) return perform(world, {who, object, *found});
  return fail("that cannot be done to the {}{}", noun_for(world, object),
              did_you_mean(name, std::vector<std::string>(names.begin(), names.end())));
}

Result<> show_menu(World& world, EntityId who, EntityId object) {
  Widget root{.text = label_of(world, object)};
  for (const char* name : verbs_for(world, who, object)) {
    const Result<std::string> words = describe(world, who, object, name);
    std::string text = words ? *words : words.error();
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
      text[0] = static_cast<char>(text[0] - 'a' + 'A');
    root.children.push_back({.kind = Widget::Kind::button,
                             .text = std::move(text),
                             .key = name,
                             .enabled = words && ask_vetoes(world, Interacted{who, object, name})});
  }
  return store_window(world, who, menu_window, {std::move(root), object});
}

Result<> check_reach(const World& world, EntityId who, EntityId object) {
  if (object == who || !is_in_reach(world, who, object)) return fail("that is out of reach");
  return {};
}

Result<> choose_verb(World& world, const Click& click) {
  PATINA_TRY(check_reach(world, click.player, click.near));
  remove_window(world, click.player, menu_window);
  return perform_named(world, click.player, click.near, click.widget.key);
}

Result<RequestValue> request(World& world, EntityId who, std::span<const Argument> arguments) {
  const auto object = std::get<EntityId>(arguments[0]);
  PATINA_TRY(check_reach(world, who, object));
  allow_reopening(world, who);
  PATINA_TRY(arguments.size() > 1
                 ? perform_named(world, who, object, std::get<std::string>(arguments[1]))
                 : interact_with(world, who, object));
  return {};
}

void read_verbs(Setup& setup, Type& type, const Reader& table) {
  for (const auto& [name, reader] : table.members()) {
    if (!reader) continue;
    const auto effects = std::make_shared<GameEffects>();
    read_game_effects(setup, reader["effects"], *effects);
    // The set-up fills the effects in at its end, even for a verb that is refused.
    setup.finally([effects] {});
    const auto act = [effects](World& world, EntityId who, EntityId object) {
      bring_about(world, *effects, who, object);
      return Result<>();
    };
    const Result<> added = add_object_verb(setup, type, {name, reader["label"].label(name), act});
    if (!added) reader.reject(added.error());
  }
}

}  // namespace

Result<> add_object_verb(Setup& setup, Type& type, ObjectVerb verb) {
  PATINA_TRY(check_id(verb.name));
  verb.name = lower_case(verb.name);
  if (setup.section_of(type) == "item") return fail("verbs belong on objects and characters");
  if (type.part<ObjectVerbs>() == nullptr) type.parts.emplace<ObjectVerbs>();
  auto& list = type.parts.find<ObjectVerbs>()->list;
  if (verb.name == own_verb)
    return fail("'{}' is the name of what an object does by itself", own_verb);
  if (std::ranges::count(list, verb.name, &ObjectVerb::name) > 0)
    return fail("{} already has the verb '{}'", type.name, verb.name);
  if (list.size() == ObjectVerb::max_count)
    return fail("a type may have {} verbs", ObjectVerb::max_count);
  list.push_back(std::move(verb));
  return {};
}

bool has_verbs(const World& world, EntityId object) {
  return world.part<ObjectVerbs>(object) != nullptr && !world.has<Inert>(object);
}

Result<> interact_with(World& world, EntityId who, EntityId object) {
  const std::vector<const char*> names = verbs_for(world, who, object);
  if (names.empty()) return fail("nothing can be done to the {}", noun_for(world, object));
  allow_reopening(world, who);
  return names.size() == 1 ? perform(world, {who, object, names.front()})
                           : show_menu(world, who, object);
}

Result<std::string> describe_interaction(const World& world, EntityId who, EntityId object) {
  const std::vector<const char*> names = verbs_for(world, who, object);
  if (names.size() == 1) return describe(world, who, object, names.front());
  return label_of(world, object) + "…";
}

void add_object_verbs(Setup& setup) {
  setup.world.add_resource<Vetoes<Interacted>>();
  setup.world.add_resource<Vetoes<Opening>>();
  listen_to_windows(setup.world, menu_window, {choose_verb});
  add_verb(setup,
           {"interact", {{"OBJECT"}, {"VERB", ArgumentKind::text, any_number, true}}, request});
  setup.each_part("verbs", std::bind_front(read_verbs, std::ref(setup)));
}

}  // namespace patina
