// A simulated cluster with the lasting worlds camp and town. Every tick is audited.
#pragma once

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/game/audits.hpp"
#include "server/game/names/names.hpp"
#include "server/script/mods.hpp"
#include "tests/cluster_kit/simulated_cluster.hpp"
#include "tests/cluster_kit/travel_pack.hpp"

namespace patina {

using namespace std::chrono_literals;
using testing::HasSubstr;

inline KeyPair key_of_player(std::string_view name) { return KeyPair::from_seed(mix(7, name)); }

inline bool is_playing(const Connection& client) {
  return client.client().state() == Client::State::playing;
}

inline bool has(const SimulatedWorld& world, std::string_view name) {
  return world.is_running() && find_named(world.world(), name) != EntityId::none;
}

class TwoWorlds {
 public:
  explicit TwoWorlds(std::string_view content = {}, std::string_view script = {})
      : camp(add("camp", write_travel_pack(pack, content, script))),
        town(add("town", pack.path())) {
    run(1s);
  }

  SimulatedWorld& add(const std::string& name, const std::string& folder,
                      bool is_transient = false) {
    spdlog::set_level(spdlog::level::off);
    SimulatedWorld& world =
        cluster.add({.cluster = {.world = name,
                                 .is_transient = is_transient,
                                 .address = name + std::to_string(cluster.worlds.size())},
                     .sim = {.packs = {folder}, .map = "empty"},
                     .records = true});
    start(world);
    return world;
  }
  SimulatedWorld& add_ruin() { return add("ruin", pack.path(), true); }

  static void start(SimulatedWorld& world) {
    const Result<bool> started = world.start();
    if (!started.value_or(false)) throw std::runtime_error(started ? "it waits" : started.error());
  }
  static void restart(SimulatedWorld& world) {
    world.crash();
    start(world);
  }

  void step() {
    for (const auto& [world, reason] : cluster.step()) stops.push_back(reason);
    for (const SimulatedWorld& world : cluster.worlds) {
      Faults faults = world.is_running() ? audit(world.world()) : Faults();
      for (const ModReport& mod :
           world.is_running() ? report_on_mods(world.world()) : std::vector<ModReport>())
        faults.insert(faults.end(), mod.errors.begin(), mod.errors.end());
      if (!faults.empty()) throw std::runtime_error(fmt::format("{}", fmt::join(faults, "; ")));
    }
  }
  void run(Time time) {
    for (const Time end = cluster.now() + time; cluster.now() < end;) step();
  }
  void run_until(const std::function<bool()>& holds) {
    for (const Time end = cluster.now() + 90s; !holds(); step()) {
      if (cluster.now() > end) throw std::runtime_error("the condition never held");
    }
  }

  Connection& connect(SimulatedWorld& entry, const std::string& name) {
    return cluster.connect(entry, {name}, key_of_player(name));
  }
  Connection& join(SimulatedWorld& entry, const std::string& name) {
    Connection& client = connect(entry, name);
    run_until([&] { return is_playing(client); });
    return client;
  }
  void await(SimulatedWorld& world, const std::string& name, const Connection& client) {
    run_until([&] {
      return has(world, name) && world.value("get " + name + " away") == "false" &&
             is_playing(client);
    });
  }
  // With a backpack on its back, whose id this gives.
  static std::string equip(SimulatedWorld& world, const std::string& name) {
    std::string bag = world.value("give " + name + " backpack");
    world.value(fmt::format("request {} wear {}", name, bag));
    return bag;
  }

  nlohmann::json audit_cluster() {
    const PendingAnswer pending = camp.simulation().start_command("cluster audit");
    std::optional<Answer> answer;
    run_until([&] { return (answer = pending(false)).has_value(); });
    return nlohmann::json::parse(answer->json);
  }
  // In the whole cluster, whose audit must pass.
  int total(const std::string& type) {
    const nlohmann::json answer = audit_cluster();
    if (answer["ok"] != true) throw std::runtime_error(answer.dump());
    return answer["value"]["totals"].value(type, 0);
  }

  TempFolder pack;
  SimulatedCluster cluster;
  SimulatedWorld& camp;
  SimulatedWorld& town;
  std::vector<std::string> stops;  // Why servers have stopped by themselves.
};

// The only one of that type.
inline std::string the(const SimulatedWorld& world, std::string_view type) {
  std::vector<EntityId> ids = world.world().entities().all();
  std::erase_if(ids, [&](EntityId id) { return world.world().type_of(id).name != type; });
  if (ids.size() != 1)
    throw std::runtime_error(fmt::format("there are {} of {}", ids.size(), type));
  return std::to_string(raw(ids.front()));
}

inline std::string chat_of(Connection& client) {
  std::string heard;
  for (const ChatLine& line : client.client().take_chat()) heard += line.text + "\n";
  return heard;
}

}  // namespace patina
