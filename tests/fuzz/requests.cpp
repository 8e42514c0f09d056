// The target `requests`: two players with stacks, gear, a stash, a locked chest and recipes. No
// request may fail the audit or change the weight of all items, and a refused one changes nothing.
#include "server/game/requests/requests.hpp"

#include <array>
#include <set>

#include <fmt/format.h>

#include "common/assert.hpp"
#include "server/game/items/inventory.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/harness.hpp"
#include "tests/fuzz/targets.hpp"

namespace patina::fuzz {
namespace {

enum class RequestStep : std::uint8_t {
  sent = 1,  // A control message, on the player's connection.
  applied,   // The same between ticks, where its own effect can be told from all others.
  player,    // Who asks from now on.
  pause,     // Ticks.
  reload,
};

constexpr std::uint64_t max_request_ticks = 90;

ScenarioOptions empty_room() {
  ScenarioOptions options = kit();
  options.map = "empty";
  return options;
}

// The same ids in every run.
struct Room {
  EntityId stack(EntityId holder, std::string_view type, int quantity) {
    const EntityId item = game.give(holder, type);
    game.set(item, "quantity", quantity);
    return item;
  }

  Scenario game{empty_room()};
  Actor& ada = game.join("ada", {4, 4});
  Actor& bob = game.join("bob", {6, 4});
  EntityId bench = game.spawn("parts:bench", {4, 4.5});
  EntityId locker = game.spawn("parts:locker", {4, 3.5});
  EntityId strongbox = game.spawn("parts:strongbox", {3.5, 4});
  EntityId backpack = game.give(ada, "parts:backpack");
  EntityId vest = game.give(ada, "parts:vest");
  EntityId key = game.give(ada, "parts:key");
  EntityId scrap = stack(backpack, "parts:scrap", 12);
  EntityId more_scrap = stack(backpack, "parts:scrap", 15);
  EntityId rods = stack(backpack, "parts:rod", 3);
  EntityId scopes = stack(backpack, "parts:scope", 2);
  EntityId bobs_scrap = stack(bob, "parts:scrap", 6);
  EntityId bobs_bag = game.give(bob, "parts:backpack");
};

Milligrams weight_of_all(const World& world) {
  Milligrams sum = 0;
  for (const EntityId id : world.entities().all()) {
    if (const auto* item = world.part<Item>(id))
      sum += item->traits.weight * quantity_of(world, id);
  }
  return sum;
}

Result<> apply_bytes(World& world, EntityId who, std::string_view bytes) {
  const auto message = decode_client_control(bytes);
  const auto* asked = message ? std::get_if<NumberedRequest>(&*message) : nullptr;
  if (asked == nullptr) return fail("it is no request");
  const std::uint64_t before = world.hash();
  const Result<RequestValue> outcome = apply_request(world, who, asked->request);
  world.settle();
  if (!outcome) PATINA_ASSERT(world.hash() == before);
  require_clean_audit(world);
  return outcome.map([](const RequestValue&) {});
}

// Writes a seed for each way of asking, and plays it, so that each request is known to succeed.
class Script {
 public:
  explicit Script(Room& room) : room_(room) {}

  void ask(const Actor& who, const Request& request) {
    const std::string bytes = encode(NumberedRequest{++number_, request});
    must(apply_bytes(room_.game.world(), who, bytes).map_error([&](const std::string& why) {
      return fmt::format("the seed's {} is refused: {}", request.verb, why);
    }));
    verbs_.insert(request.verb);
    const std::string player = step(RequestStep::player, &who == &room_.ada ? 0 : 1);
    sent_ += player + step(RequestStep::sent, bytes) + step(RequestStep::pause, 1);
    applied_ += player + step(RequestStep::applied, bytes);
  }

  void wait(Ticks ticks) {
    room_.game.step(ticks);
    for (std::string* seed : {&sent_, &applied_})
      *seed += step(RequestStep::pause, static_cast<std::uint64_t>(ticks));
  }

  void reload() {
    room_.game.value("reload");
    for (std::string* seed : {&sent_, &applied_}) *seed += step(RequestStep::reload, 0);
  }

  // A later verb gets a seed too, with any arguments of its kinds.
  [[nodiscard]] Seeds seeds() const {
    const std::array<Argument, 4> samples{room_.scrap, std::int64_t{1}, 0.5, std::string("rod")};
    Seeds all{sent_, applied_};
    for (const VerbLook& verb : room_.game.world().resource<Catalog>().verbs) {
      if (verbs_.contains(verb.name)) continue;
      Request request{verb.name};
      for (const ArgumentKind kind : verb.kinds) request.arguments.push_back(samples.at(raw(kind)));
      all.push_back(step(RequestStep::applied, encode(NumberedRequest{1, request})));
    }
    return all;
  }

 private:
  Room& room_;
  std::uint32_t number_ = 0;
  std::set<std::string> verbs_;
  std::string sent_;
  std::string applied_;
};

}  // namespace

void requests(std::string_view input) {
  Room room;
  Scenario& game = room.game;
  const Milligrams weight = weight_of_all(game.world());
  Actor* asker = &room.ada;
  std::uint64_t ticks_left = max_request_ticks;
  bool reloaded = false;
  for (const WireField& field : take_fields(input)) {
    const auto what = static_cast<RequestStep>(field.number);
    const std::string_view bytes =
        std::string_view(field.bytes).substr(0, max_message_bytes - seal_bytes);
    // The server rightly drops the sender of anything else, which `client_messages` covers.
    const auto message = decode_client_control(bytes);
    if (what == RequestStep::sent && !asker->ended() && message &&
        std::holds_alternative<NumberedRequest>(*message))
      asker->transport.send(PeerId{}, Channel::control, bytes);
    if (what == RequestStep::applied) std::ignore = apply_bytes(game.world(), *asker, bytes);
    if (what == RequestStep::player) asker = field.value % 2 == 0 ? &room.ada : &room.bob;
    if (what == RequestStep::reload && !std::exchange(reloaded, true)) game.value("reload");
    if (what == RequestStep::pause) {
      const std::uint64_t ticks = std::min(field.value % 16, ticks_left);
      ticks_left -= ticks;
      game.step(static_cast<Ticks>(ticks));
    }
    PATINA_ASSERT(weight_of_all(game.world()) == weight);
  }
  game.step(4);
  PATINA_ASSERT(weight_of_all(game.world()) == weight);
  for (const Actor* actor : {&room.ada, &room.bob}) require_no_protocol_error(*actor);
}

Seeds requests_seeds() {
  using Whole = std::int64_t;
  using Text = std::string;
  Room room;
  const Actor& ada = room.ada;
  const Actor& bob = room.bob;
  Script script(room);
  for (const Request& request : std::vector<Request>{
           {"wear", {room.backpack}},
           {"wear", {room.vest}},
           {"attach", {room.scopes, room.vest}},
           {"merge", {room.scrap, room.more_scrap, Whole{3}}},
           {"split", {room.more_scrap, Whole{4}}},
           {"place", {room.rods, room.backpack, Whole{11}, Whole{1}}},
           {"swap", {room.key, room.scopes}},
           {"open", {room.strongbox}},
           {"move", {room.more_scrap, room.strongbox, Whole{2}}},
           {"transfer", {room.scopes}},
           {"sort", {room.strongbox}},
           {"close"},
           {"lock", {room.strongbox}},
           {"open", {room.locker}},
           {"stow", {room.more_scrap, room.locker, Whole{1}}},
           {"drop", {room.rods, Whole{1}}},
           {"craft", {Text("parts:vest")}},
           {"stop_crafting"},
           {"recipes"},
           {"click", {Text("crafting"), Text("parts:rod")}},
           {"craft", {Text("parts:vest")}},
       }) {
    script.ask(ada, request);
  }
  script.reload();
  script.wait(8);
  script.ask(ada, {"dismiss", {Text("crafting")}});
  script.ask(bob, {"trade", {EntityId(ada)}});
  script.ask(ada, {"decline"});
  script.ask(ada, {"trade", {EntityId(bob)}});
  script.ask(bob, {"trade", {EntityId(ada)}});
  script.ask(ada, {"offer", {room.vest}});
  script.ask(bob, {"offer", {room.bobs_bag}});
  script.ask(bob, {"offer", {room.bobs_scrap}});
  script.ask(bob, {"withdraw", {room.bobs_bag}});
  script.ask(ada, {"accept"});
  script.ask(bob, {"accept"});
  PATINA_ASSERT(room.game.holder(room.vest) == EntityId(bob));
  return script.seeds();
}

}  // namespace patina::fuzz
