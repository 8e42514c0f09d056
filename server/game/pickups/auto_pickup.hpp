// One tick's picking up of what characters walk over. Of all pairs of a character and something in
// its reach, the nearest goes first, then the lower character's id, then the lower item's.
//
// It never lists all those pairs. A pile is passed over whole by one who has no room for its type,
// and the items that lie on one point are one bid.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "server/game/space/space.hpp"

namespace patina {

class AutoPickup {
 public:
  struct Rules {
    // Whether it is a pad, or an item that may be taken in this way.
    bool (*is_source)(const Type&) = nullptr;
    // For the type of an item. Taking others must never make room, except by raising a limit of
    // weight.
    bool (*has_room)(const World&, EntityId who, const Type&) = nullptr;
    // For everyone, and until `run` has ended.
    bool (*is_banned)(const World&, EntityId item) = nullptr;
    // Takes one item from an item or a pad, if it can.
    bool (*take)(World&, EntityId who, EntityId source) = nullptr;
  };

  AutoPickup(World& world, const Rules& rules) : world_(world), rules_(rules) {}

  // For a character on the ground.
  void add(EntityId who, double reach_metres);
  // Once, after the last `add`. The grid must not have changed since the first.
  void run();

 private:
  // The items of one type that lie on one point, by rising id.
  struct Group {
    Vec2 at{};
    std::span<const EntityId> left{};  // Those before these have been taken.
  };

  // The many items of one type on one tile of one floor.
  struct Pile {
    Vec2 low{};
    Vec2 high{};
    // These two are made once somebody comes within reach of those bounds.
    std::vector<EntityId> items{};
    std::vector<Group> groups{};
    bool is_grouped = false;
  };

  struct Bid {
    std::int64_t nanometres = 0;  // Whole, so that rounding does not decide between equals.
    EntityId source{};
    Group* group = nullptr;  // Which has the source, and the next after it.
    // A pile may differ in state from the only stack that has room, and is then given up.
    std::size_t refusals = 0;
  };

  struct Seeker {
    EntityId who{};
    Ground from{};
    double reach_metres = 0;
    // Its bids, as a heap.
    std::size_t first = 0;
    std::size_t end = 0;
  };

  // One of the grid's runs, near a seeker.
  struct Candidates {
    std::size_t seeker = 0;
    std::span<const EntityId> run{};
  };

  std::span<Bid> bids_of(const Seeker& seeker) {
    return std::span(bids_).subspan(seeker.first, seeker.end - seeker.first);
  }
  void gather_bids();
  void bid_for(const Seeker& seeker, std::span<const EntityId> run);
  void bid_for_pile(const Seeker& seeker, std::span<const EntityId> run);
  Pile& pile_of(std::span<const EntityId> run, int floor);
  void group_by_point(Pile& pile, std::span<const EntityId> run, int floor) const;
  // Gives whether the bid now stands for another item of its group.
  bool serve(const Seeker& seeker, Bid& bid);

  World& world_;
  Rules rules_;
  std::vector<Seeker> seekers_;
  std::vector<Candidates> candidates_;  // By seeker.
  std::vector<Bid> bids_;
  std::map<std::pair<EntityId, int>, Pile> piles_;  // By the first of a run, and the floor.
};

}  // namespace patina
