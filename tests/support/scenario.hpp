// A real server and real clients in one process, stepped by hand on the bare test map. Every tick
// is audited. A helper whose command fails throws.
#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "server/session/server.hpp"
#include "tests/process_kit/temp_folder.hpp"
#include "tests/support/actor.hpp"

namespace patina {

using namespace std::chrono_literals;

// By their paths.
using Files = std::map<std::string, std::string>;

struct ScenarioOptions {
  std::string content{};  // TOML, loaded as the pack "own".
  std::string script{};   // That pack's main.lua.
  Files files{};          // Its other files.
  std::vector<std::string> packs{};
  std::function<void(Setup&)> feature{};
  Link link{};
  std::string map = "empty";
  std::uint64_t seed = 1;
  TickRate rate{};
  int threads = 1;
  ServerOptions server{};
  AdmissionOptions admission{};
  bool audits = true;
  std::string shipped_packs{};
  const SavedWorld* saved = nullptr;  // To start from.
};

class Scenario {
 public:
  explicit Scenario(ScenarioOptions options = {});

  // The console.
  Answer ask(std::string_view command) { return simulation_->command(command).value(); }
  // The answer's value: a string as it is, anything else as JSON.
  std::string value(std::string_view command);
  // The error of a command that must fail.
  std::string error(std::string_view command);
  // Commands between semicolons or on lines of their own, each audited. Gives the last one's value.
  std::string play(std::string commands);

  EntityId spawn(std::string_view type, Vec2 at, int floor = 0);
  EntityId give(EntityId holder, std::string_view type);
  void despawn(EntityId id);
  void teleport(EntityId id, Vec2 to, int floor = 0);
  void set(EntityId id, std::string_view field, double number);
  void condition(EntityId id, std::string_view name, bool on = true);
  std::string text(EntityId id, std::string_view field);
  std::string shown(EntityId id);
  double number(EntityId id, std::string_view field) { return std::stod(text(id, field)); }
  bool rusty(EntityId id) { return text(id, "rusty") == "true"; }
  std::string location(EntityId id) { return text(id, "location"); }
  EntityId holder(EntityId id);
  Vec2 position(EntityId id) { return {number(id, "x"), number(id, "y")}; }
  int count(std::string_view type);

  // Changes a file of the pack "own", which a reload will read.
  void edit(const std::string& file, std::string_view text) { pack_.write(file, text); }
  // The errors and warnings of all mods so far, with the pack's folder left out.
  std::string script_messages();

  // These two return at once. The first is a new player, whatever its name.
  Actor& connect(Hello hello, Assets* assets = nullptr);
  Actor& connect_as(const KeyPair& key, Hello hello, Assets* assets = nullptr,
                    std::uint16_t version = protocol_version);
  // Runs ticks until it is in the game, or has been refused.
  void finish_joining(const Actor& actor);
  // The same player on a new connection, which has finished joining.
  Actor& rejoin(const Actor& earlier, Hello hello = {.name = "again"});
  // Runs ticks until the player is in the game, and then puts it there, between ticks.
  Actor& join(const std::string& name, Vec2 at, int floor = 0);

  void step(Ticks ticks = 1);
  void run(Time time) { step(simulation_->rate().ticks(to_seconds(time))); }
  // Gives the number of ticks that it took. Throws after a minute of the world's time.
  Ticks run_until(const std::function<bool()>& condition);
  // Whether its mirror equals the server's view.
  [[nodiscard]] bool in_sync(const Actor& actor) const;

  // It is another after a reload.
  World& world() { return const_cast<World&>(simulation_->world()); }
  Simulation& simulation() { return *simulation_; }
  Server& server() { return *server_; }
  LossyNetwork& network() { return network_; }
  [[nodiscard]] Time now() const { return now_; }

 private:
  ScenarioOptions options_;
  TempFolder pack_;
  std::unique_ptr<Simulation> simulation_;
  LossyNetwork network_;
  KeySource keys_;
  std::unique_ptr<Server> server_;
  std::list<Actor> actors_;
  Ticks ticks_ = 0;
  Time now_{};
};

// The faults that loading this TOML as the pack "own" reports, with the file as own.toml.
std::string content_errors(std::string_view content, const Files& files = {});

}  // namespace patina
