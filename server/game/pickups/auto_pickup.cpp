#include "server/game/pickups/auto_pickup.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>

#include "server/ecs/each.hpp"
#include "server/game/items/inventory.hpp"
#include "server/game/space/bodies.hpp"
#include "server/game/transactions/stowing.hpp"

namespace patina {
namespace {

// More of one type on one tile are a pile.
constexpr std::size_t max_loose = 8;

constexpr auto rank_of = [](const auto& bid) { return std::pair{bid.nanometres, bid.source}; };

std::int64_t to_nanometres(double metres) { return std::llround(metres * 1e9); }

bool reaches_box(const Ground& from, double metres, Vec2 low, Vec2 high) {
  const Vec2 nearest{std::clamp(from.at.x, low.x, high.x), std::clamp(from.at.y, low.y, high.y)};
  return within_range(from, {nearest, from.floor}, metres);
}

}  // namespace

void AutoPickup::add(EntityId who, double reach_metres) {
  const Ground& from = *on_ground(world_, who);
  const auto is_source = [this](TypeId type) { return rules_.is_source(world_.type(type)); };
  const std::size_t before = candidates_.size();
  world_.resource<Grid>().each_run(
      Grid::Square::around(from.at, reach_metres), is_source,
      [&](std::span<const EntityId> run) { candidates_.push_back({seekers_.size(), run}); });
  if (candidates_.size() > before) seekers_.push_back({who, from, reach_metres});
}

void AutoPickup::gather_bids() {
  const auto visit = [this](const Candidates& some) {
    Seeker& seeker = seekers_[some.seeker];
    if (seeker.first == seeker.end) seeker.first = bids_.size();
    bid_for(seeker, some.run);
    seeker.end = bids_.size();
  };
  each_using<Place>(world_, candidates_, visit,
                    [](const Candidates& some) { return some.run.front(); });
  std::erase_if(seekers_, [](const Seeker& seeker) { return seeker.first == seeker.end; });
  for (const Seeker& seeker : seekers_)
    std::ranges::make_heap(bids_of(seeker), std::greater{}, rank_of);
}

void AutoPickup::bid_for(const Seeker& seeker, std::span<const EntityId> run) {
  const Type& type = world_.type_of(run.front());
  const auto* item = type.part<Item>();
  if (run.size() > max_loose && item != nullptr) return bid_for_pile(seeker, run);
  for (const EntityId source : run) {
    if (source == seeker.who) continue;
    // These cost less than the look for walls, and a bid. What is too heavy now may not be once
    // something else is in the hands.
    if (item != nullptr &&
        (!within_range(seeker.from, *on_ground(world_, source), seeker.reach_metres) ||
         (item->traits.weight == 0 && !rules_.has_room(world_, seeker.who, type)))) {
      continue;
    }
    if (const auto metres = reach_to(world_, seeker.from, source, seeker.reach_metres))
      bids_.push_back({to_nanometres(*metres), source});
  }
}

void AutoPickup::bid_for_pile(const Seeker& seeker, std::span<const EntityId> run) {
  const Ground& from = seeker.from;
  const Vec2 somewhere = on_ground(world_, run.front())->at;
  const Vec2 corner{std::floor(somewhere.x), std::floor(somewhere.y)};
  if (!reaches_box(from, seeker.reach_metres, corner, corner + Vec2{1, 1}) ||
      !rules_.has_room(world_, seeker.who, world_.type_of(run.front()))) {
    return;
  }
  Pile& pile = pile_of(run, from.floor);
  if (pile.low.x > pile.high.x || !reaches_box(from, seeker.reach_metres, pile.low, pile.high))
    return;
  if (!pile.is_grouped) group_by_point(pile, run, from.floor);
  for (Group& group : pile.groups) {
    if (within_range(from, {group.at, from.floor}, seeker.reach_metres))
      bids_.push_back({to_nanometres(distance(from.at, group.at)), group.left.front(), &group});
  }
}

// With none on that floor, its bounds are the wrong way round.
AutoPickup::Pile& AutoPickup::pile_of(std::span<const EntityId> run, int floor) {
  const auto [found, is_new] = piles_.try_emplace({run.front(), floor});
  Pile& pile = found->second;
  if (!is_new) return pile;
  pile.low = Vec2{1, 1} * std::numeric_limits<double>::max();
  for (const EntityId item : run) {
    const Ground& place = *on_ground(world_, item);
    if (place.floor != floor) continue;
    pile.low = {std::min(pile.low.x, place.at.x), std::min(pile.low.y, place.at.y)};
    pile.high = {std::max(pile.high.x, place.at.x), std::max(pile.high.y, place.at.y)};
  }
  return pile;
}

void AutoPickup::group_by_point(Pile& pile, std::span<const EntityId> run, int floor) const {
  std::vector<std::tuple<double, double, EntityId>> sorted;
  for (const EntityId item : run) {
    const Ground& place = *on_ground(world_, item);
    if (place.floor == floor && !rules_.is_banned(world_, item))
      sorted.emplace_back(place.at.x, place.at.y, item);
  }
  std::ranges::sort(sorted);
  pile.items.reserve(sorted.size());  // The groups point into it.
  for (const auto& [x, y, item] : sorted) {
    const EntityId* const added = &pile.items.emplace_back(item);
    if (pile.groups.empty() || pile.groups.back().at != Vec2{x, y})
      pile.groups.push_back({{x, y}, {added, 1}});
    pile.groups.back().left = {pile.groups.back().left.data(), added + 1};
  }
  pile.is_grouped = true;
}

bool AutoPickup::serve(const Seeker& seeker, Bid& bid) {
  if (bid.group == nullptr) {
    while (rules_.take(world_, seeker.who, bid.source)) continue;
    return false;
  }
  if (on_ground(world_, bid.source) != nullptr) {
    if (!rules_.has_room(world_, seeker.who, world_.type_of(bid.source)) ||
        !reach_to(world_, seeker.from, bid.source, seeker.reach_metres)) {
      return false;
    }
    const bool stacks = world_.part<Item>(bid.source)->traits.stack > 1;
    if (!rules_.take(world_, seeker.who, bid.source) && stacks && ++bid.refusals > max_loose)
      return false;
  }
  std::span<const EntityId>& left = bid.group->left;
  while (!left.empty() && on_ground(world_, left.front()) == nullptr) left = left.subspan(1);
  const auto next = std::ranges::upper_bound(left, bid.source);
  if (next == left.end()) return false;
  bid.source = *next;
  return true;
}

void AutoPickup::run() {
  gather_bids();
  const auto turn_of = [this](const Seeker& seeker) {
    return std::pair{bids_[seeker.first].nanometres, seeker.who};
  };
  std::ranges::make_heap(seekers_, std::greater{}, turn_of);
  while (!seekers_.empty()) {
    std::ranges::pop_heap(seekers_, std::greater{}, turn_of);
    Seeker& seeker = seekers_.back();
    const auto own = bids_of(seeker);
    std::ranges::pop_heap(own, std::greater{}, rank_of);
    if (serve(seeker, own.back())) {
      std::ranges::push_heap(own, std::greater{}, rank_of);
    } else {
      --seeker.end;
    }
    if (seeker.first == seeker.end || !may_have_room(world_, seeker.who)) {
      seekers_.pop_back();
    } else {
      std::ranges::push_heap(seekers_, std::greater{}, turn_of);
    }
  }
}

}  // namespace patina
