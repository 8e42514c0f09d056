#include "server/game/requests/requests.hpp"

#include <algorithm>
#include <array>

#include "server/game/control/control.hpp"
#include "server/game/control/replies.hpp"
#include "server/game/playable.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/game/vocabulary.hpp"

namespace patina {
namespace {

using Verbs = Vocabulary<Verb>;

Result<> check_argument(const World& world, const Verb::Parameter& parameter,
                        const Argument& argument) {
  constexpr std::array kinds{"an entity", "a whole number", "a number", "text"};
  if (argument.index() != raw(parameter.kind))
    return fail("{} must be {}", parameter.name, kinds[raw(parameter.kind)]);
  if (const auto* id = std::get_if<EntityId>(&argument)) {
    if (!world.has<Place>(*id)) return fail("it is not there");
  } else if (const auto* whole = std::get_if<std::int64_t>(&argument)) {
    PATINA_TRY(number_in(*whole, parameter.range));
  } else if (const auto* real = std::get_if<double>(&argument)) {
    PATINA_TRY(number_in(*real, parameter.range));
  }
  return {};
}

// A player's own come in the order in which they were made.
void apply_pending(World& world) {
  std::vector<PlayerRequest> pending = std::exchange(world.write_resource<Intents>().requests, {});
  std::ranges::stable_sort(pending, {}, &PlayerRequest::player);
  for (const auto& [who, request, number] : pending) {
    Result<RequestValue> outcome = apply_request(world, who, request);
    // The next must find what observers make of this one, as it does on the console.
    world.settle();
    if (number != 0 || !outcome)
      world.write_resource<Replies>().list.push_back({who, {number, std::move(outcome)}});
  }
}

}  // namespace

void add_verb(Setup& setup, Verb verb) {
  Verbs& verbs = setup.world.write_resource<Verbs>();
  if (verbs.find(verb.name) != nullptr)
    return setup.content.reject(fmt::format("the verb '{}' is added twice", verb.name));
  VerbLook& look = setup.catalog.verbs.emplace_back(VerbLook{verb.name});
  for (const Verb::Parameter& parameter : verb.parameters) look.kinds.push_back(parameter.kind);
  verbs.add(look.name, std::move(verb));
}

Result<const Verb*> find_verb(const World& world, std::string_view name) {
  const Verbs& verbs = world.resource<Verbs>();
  if (const Verb* verb = verbs.find(name)) return verb;
  std::vector<std::string_view> matches;
  for (const VerbLook& look : world.resource<Catalog>().verbs) {
    if (without_pack(look.name) == name) matches.emplace_back(look.name);
  }
  if (matches.size() == 1) return verbs.find(matches.front());
  if (!matches.empty()) return fail("'{}' may be '{}' or '{}'", name, matches[0], matches[1]);
  return fail("unknown verb '{}'{}", name, verbs.hint(name));
}

Result<RequestValue> apply_request(World& world, EntityId who, const Request& request) {
  const auto verb = find_verb(world, request.verb);
  PATINA_TRY(verb);
  if (world.alive(who) && world.part<Playable>(who) == nullptr)
    return fail("only a character can do that");
  if (on_ground(world, who) == nullptr || world.has<Away>(who) ||
      (world.has<Inert>(who) && !(*verb)->works_while_inert)) {
    return fail("you cannot do that now");
  }
  const std::vector<Verb::Parameter>& parameters = (*verb)->parameters;
  const std::size_t given = request.arguments.size();
  if (given > parameters.size()) return fail("'{}' was given too many arguments", request.verb);
  if (given < parameters.size() && !parameters[given].is_optional)
    return fail("{} is missing", parameters[given].name);
  for (std::size_t at = 0; at < given; ++at)
    PATINA_TRY(check_argument(world, parameters[at], request.arguments[at]));
  return (*verb)->apply(world, who, request.arguments);
}

void add_verbs(Setup& setup) { setup.world.add_resource<Verbs>(); }

void add_requests(Setup& setup) {
  setup.update.add({.name = "requests.apply",
                    .sets = {sets::inputs},
                    .after = {"pickups.interact"},
                    .before = {"use.press"},
                    .run_alone = apply_pending});
}

}  // namespace patina
