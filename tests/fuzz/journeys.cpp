// The target `journeys`: an arrival is held, or leaves a world that audits clean and can be played.
// So does the revocation of a departure.
#include "common/assert.hpp"
#include "proto/storage/packed_character.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/row_editor.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

enum class JourneyStep : std::uint8_t {
  // Each of these replaces that piece of the traveller's journey.
  character = 1,
  histories,
  edit,  // The bytes seed one change to a row that leaves it well formed.
  // The journey, as it is by then, comes to the world.
  arrive,
  revoke,
  retry,
};

// Its key is that of the sample's first player.
const Journey& traveller() {
  static const Journey made = [] {
    Scenario game(kit());
    game.simulation().apply(Enrolment{"home"});
    Actor& ada = game.join("ada", {1.5, 5.5});
    while (!carried_by(game.world(), ada).empty())
      game.despawn(carried_by(game.world(), ada).front());
    game.play(R"(give ada bomb; give ada parts:backpack as pack; request ada wear pack
                 give pack parts:vest as vest; give pack parts:scope as scope
                 request ada attach scope vest; give pack pistol as gun
                 give pack parts:scrap as scrap; set scrap quantity 7; set ada pouch.shot 9
                 set gun Charge true)");
    ada.tap(Button::use);
    game.step(2);
    Journey journey = game.simulation().checkpoint().front();
    journey.source = "home";
    return journey;
  }();
  return made;
}

void edit_a_row(Journey& journey, std::string_view seed) {
  auto packed = decode_character(journey.character);
  if (!packed) return;
  // Or a component that the edit adds would have no name.
  static const SaveSchema whole = must(decode_schema(sample().saved.schema));
  packed->schema.keys.insert(whole.keys.begin(), whole.keys.end());
  RowEditor editor(seed, packed->entities);
  editor.edit(packed->entities[editor.pick(packed->entities.size())]);
  journey.character = encode(*packed);
}

std::unique_ptr<Scenario> start_home() {
  ScenarioOptions options = kit();
  options.saved = &sample().saved;
  auto game = std::make_unique<Scenario>(options);
  game->simulation().apply(Enrolment{"home"});
  return game;
}

bool is_under_way(Scenario& game, const Journey& journey) {
  return game.world().resource<Membership>().journey_of(journey.identity) != nullptr;
}

void take_step(Scenario& game, Journey& journey, const WireField& field) {
  const auto& membership = game.world().resource<Membership>();
  switch (static_cast<JourneyStep>(field.number)) {
    case JourneyStep::character:
      journey.character = field.bytes;
      break;
    case JourneyStep::histories:
      journey.histories = field.bytes;
      break;
    case JourneyStep::edit:
      edit_a_row(journey, field.bytes);
      break;
    case JourneyStep::arrive:
      // The database would not send it.
      if (is_under_way(game, journey)) break;
      journey.arrival = membership.arrived.number + 1;
      game.simulation().apply(cluster_input::Arrival{journey});
      PATINA_ASSERT(membership.held.empty() ==
                    (character_of(game.world(), journey.identity) != EntityId::none));
      break;
    case JourneyStep::revoke:
      journey.departure = membership.posted.number + 1;
      game.simulation().apply(cluster_input::Revocation{journey});
      break;
    case JourneyStep::retry:
      game.simulation().apply(cluster_input::Retry{});
      break;
  }
  require_clean_audit(game.world());
}

}  // namespace

void journeys(std::string_view input) {
  constexpr std::size_t most_steps = 32;
  Journey journey = traveller();
  const auto game = start_home();
  std::vector<WireField> steps = take_fields(input);
  steps.resize(std::min(steps.size(), most_steps));
  for (const WireField& field : steps) take_step(*game, journey, field);
  // Its player would be kept waiting.
  if (!is_under_way(*game, journey)) play_in(*game);
}

Seeds journeys_seeds() {
  const auto game = start_home();
  Journey journey = traveller();
  take_step(*game, journey, {raw(JourneyStep::arrive)});
  PATINA_ASSERT(game->world().resource<Membership>().held.empty());

  const std::string arrive = step(JourneyStep::arrive, 0);
  const std::string revoke = step(JourneyStep::revoke, 0);
  const std::vector<History> histories{{}, {"a", {{Tick{1}, LedgerAction::taken, 1, 2, 3, "b"}}}};
  Seeds seeds{step(JourneyStep::character, journey.character) + arrive + revoke,
              step(JourneyStep::histories, encode(histories)) + arrive,
              step(JourneyStep::character, "") + arrive + step(JourneyStep::retry, 0)};
  for (int seed = 0; seed < 4; ++seed) {
    std::string edits;
    for (int edit = 0; edit < 4; ++edit)
      edits += step(JourneyStep::edit, std::to_string(4 * seed + edit));
    seeds.push_back(edits + (seed == 0 ? revoke : arrive));
  }
  return seeds;
}

}  // namespace patina::fuzz
