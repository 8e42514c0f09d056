#include "tests/fuzz/sample.hpp"

#include <fmt/format.h>

#include "server/game/npcs/mind.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/walking/walking.hpp"

namespace patina::fuzz {

const Sample& sample() {
  static const Sample made = [] {
    Scenario game(kit());
    game.join("ada", {4.5, 4.5});
    game.join("gone", {7.5, 1.5}).client.leave();
    game.step(20);
    for (const char* line : {"player bob 2.5 3.6",
                             "player cy 6.5 1.5",
                             "player di 7.5 3.5",
                             "player ed 1.5 1.5",
                             "spawn guard 7.5 5.5",
                             "spawn prize 1.5 2",
                             "give cy bomb",
                             "give cy rounds",
                             "give di bag as bag",
                             "give bag banana",
                             "give ed mallet",
                             "set ada pouch.shot 9",
                             "set 4 Charge true",
                             "condition cy frozen on",
                             "input bob interact",
                             "input cy use",
                             "input ed interact",
                             "input di press drop",
                             "step",
                             "step",
                             "input di release drop",
                             "input ed press drop",
                             "input ada use",
                             "give bob pistol as gun",
                             "set gun loaded 0",
                             "input bob reload",
                             "step",
                             "set di health 0",
                             "input cy move 1 0",
                             "spawn door 6 2 as x",
                             "despawn x"}) {
      line == std::string_view("step") ? game.step() : void(game.ask(line));
    }
    Sample taken{save_of(game.simulation()), {}, {}, game.simulation().sources()};
    for (const std::string& row : taken.saved.entities)
      must(decode(row, taken.rows.emplace_back()));
    for (const Store* store : game.world().stores()) {
      std::vector<std::pair<Key, Value>> fields;
      for (const auto& [key, info] : game.world().keys().all()) {
        if (info.store == store) fields.emplace_back(key, info.zero);
      }
      if (!fields.empty()) taken.components.push_back(std::move(fields));
    }
    return taken;
  }();
  return made;
}

void play_in(Scenario& game) {
  require_clean_audit(game.world());
  // The key that the sample's first player had, as a Scenario's keys follow from its seed.
  Actor& ada = game.connect({.name = "ada"});
  const std::vector<EntityId> ids = game.world().entities().all();
  for (const EntityId id : ids) {
    if (game.world().has<Mind>(id) || game.world().has<OwnSlots>(id))
      game.ask(fmt::format("show {}", raw(id)));
  }
  game.step(4);
  ada.walk({1, 0});
  for (const char* button : {"use", "reload", "interact", "drop"}) {
    for (const EntityId id : ids) {
      if (game.world().has<Walker>(id)) game.ask(fmt::format("input {} {}", raw(id), button));
    }
    game.step(2);
  }
  for (const EntityId id : ids) game.ask(fmt::format("despawn {}", raw(id)));
  game.step();
}

}  // namespace patina::fuzz
