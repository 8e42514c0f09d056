// Guns: rounds, shots, bursts and reloads.
#pragma once

#include "server/mechanics/projectiles/projectiles.hpp"

namespace patina {

// A part.
struct Gun {
  static constexpr int max_rounds = 1'000'000;
  static constexpr int max_projectiles = 64;

  Key pouch{};  // Of its projectile type.
  ProjectileTypeId projectile{};
  double speed = 0;
  std::vector<float> pattern{};  // For each projectile of a shot, degrees to the left of the aim.
  double spread = 0;             // From the leftmost of those to the rightmost.
};

// A part.
struct BurstFire {
  int shots = 0;
  Ticks interval_ticks = 0;
};

struct Rounds {
  int loaded = 0;
  int spare = 0;

  static Fields fields() {
    return {field<&Rounds::loaded>(1, "loaded").within({0, Gun::max_rounds}).conserved(),
            field<&Rounds::spare>(4, "spare").within(any_count)};
  }
};

// Like Reload, it exists only while the gun is wielded.
struct Burst {
  int shots_left = 0;
  Tick next = Tick::never;

  static Fields fields() {
    return {
        field<&Burst::shots_left>(33, "burst_left", Audience::server).within({0, Gun::max_rounds}),
        field<&Burst::next>(34, "burst_next", Audience::server)};
  }
};

struct Reload {
  Tick start = Tick::never;
  Tick end = Tick::never;  // The first tick in which the gun can fire again.

  static Fields fields() {
    return {field<&Reload::start>(6, "reload_start"), field<&Reload::end>(7, "reload_end")};
  }
};

// Its stat, as a whole number of rounds.
int magazine_of(const Scope& scope, EntityId gun);

// All that this user could fire from it: loaded, spare and in the pouch. 0 if it is not a gun.
int rounds_for(const Scope& scope, EntityId gun, EntityId user);

void add_reloading(Setup& setup);
void add_guns(Setup& setup);

}  // namespace patina
