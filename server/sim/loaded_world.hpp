// A world, with all that it was made from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "proto/storage/saved.hpp"
#include "server/game/ledger/ledger.hpp"
#include "server/sim/options.hpp"
#include "server/sim/sources.hpp"

namespace patina {

struct LoadedWorld {
  explicit LoadedWorld(const SimOptions& options) : world(options.rate, options.seed) {}

  // Call one of these, once. The first sets up everything but the map, and the others go on to a
  // new game or a saved one. Files that `earlier` has checked are not checked again.
  Result<> load(const SimOptions& options, const World* earlier = nullptr);
  Result<> begin(const SimOptions& options);
  Result<> resume(const SimOptions& options, const SavedWorld& saved);

  // After a restart, nobody is connected.
  void send_players_away();
  void warn(const std::vector<std::string>& more);
  Ledger& ledger() { return world.write_resource<Ledger>(); }
  // Spawns what the map lists and this world has never had. Call it before the mods start.
  Result<> populate();
  // Fails with every error that a mod has had.
  [[nodiscard]] Result<> verdict_on_mods() const;

  std::unique_ptr<Content> content;
  World world;
  Schedule* update = nullptr;
  Sources sources;
  std::vector<std::string> warnings;
  Orphans orphans;
  bool rows_are_stale = true;  // If so, the next capture is of everything.
  bool orphans_are_stale = false;
};

}  // namespace patina
