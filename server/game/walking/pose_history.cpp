#include "server/game/walking/pose_history.hpp"

namespace patina {
namespace {

// An entry begins a tick if it has the first, and is otherwise one of that tick's steps.
namespace packed_keys {
constexpr Key tick{1};
constexpr Key longest_step{2};
constexpr Key longest_push{3};
constexpr Key who{4};
constexpr Key x{5};
constexpr Key y{6};
constexpr Key floor{7};
constexpr Key facing{8};
constexpr Key longest_sidestep{9};
}  // namespace packed_keys

}  // namespace

std::vector<Bundle> PoseHistory::pack() const {
  std::vector<Bundle> packed;
  for (const Steps& steps : ticks_) {
    Bundle& heading = packed.emplace_back();
    heading.set(packed_keys::tick, std::int64_t{raw(steps.tick)});
    heading.set(packed_keys::longest_step, steps.longest_step);
    heading.set(packed_keys::longest_push, steps.longest_push);
    heading.set(packed_keys::longest_sidestep, steps.longest_sidestep);
    for (const auto& [who, from] : steps.list) {
      Bundle& step = packed.emplace_back();
      step.set(packed_keys::who, who);
      step.set(packed_keys::x, from.at.x);
      step.set(packed_keys::y, from.at.y);
      step.set(packed_keys::floor, std::int64_t{from.floor});
      step.set(packed_keys::facing, std::int64_t{from.facing.hundredths});
    }
  }
  return packed;
}

void PoseHistory::unpack(const std::vector<Bundle>& packed, const TileMap& map,
                         const Entities& entities) {
  const MapSize size = map.size();
  const auto metres = [](const Bundle& entry, Key key, int most) {
    return std::clamp<double>(entry.number(key), 0, most);
  };
  const auto whole = [](const Bundle& entry, Key key, int limit) {
    return std::clamp<std::int64_t>(entry.get<std::int64_t>(key), 0, limit - 1);
  };
  for (const Bundle& entry : packed) {
    if (entry.find(packed_keys::tick) != nullptr) {
      if (ticks_.size() > TickRate::max_per_second) break;
      ticks_.push_back(
          {.tick = Tick{entry.get<std::int64_t>(packed_keys::tick)},
           .longest_step = metres(entry, packed_keys::longest_step, MapSize::max_side),
           .longest_push = metres(entry, packed_keys::longest_push, MapSize::max_side),
           .longest_sidestep = metres(entry, packed_keys::longest_sidestep, MapSize::max_side)});
    } else if (const auto who = entry.get<EntityId>(packed_keys::who);
               !ticks_.empty() && index_of(who) < entities.indexes()) {
      const Ground from{
          {metres(entry, packed_keys::x, size.width), metres(entry, packed_keys::y, size.height)},
          static_cast<int>(whole(entry, packed_keys::floor, size.floors)),
          {static_cast<std::uint16_t>(whole(entry, packed_keys::facing, Angle::full_turn))}};
      ticks_.back().list.push_back({who, from});
    }
  }
  for (Steps& steps : ticks_) index(steps);
}

void PoseHistory::begin_tick(Tick tick, Ticks kept_ticks) {
  Steps steps;
  if (std::ssize(ticks_) > kept_ticks) {
    steps = std::move(ticks_.front());
    ticks_.pop_front();
  }
  steps.list.clear();
  ticks_.push_back({tick, std::move(steps.list), std::move(steps.firsts)});
}

void PoseHistory::note(EntityId who, const Ground& from, const Ground& to, bool pushed) {
  Steps& steps = ticks_.back();
  steps.list.push_back({who, from});
  double& longest = pushed ? steps.longest_push : steps.longest_step;
  longest = std::max(longest, distance(from.at, to.at));
}

void PoseHistory::note_sidestep(EntityId who, const Ground& from, const Ground& to) {
  Steps& steps = ticks_.back();
  steps.list.push_back({who, from});
  steps.longest_sidestep = std::max(steps.longest_sidestep, distance(from.at, to.at));
}

void PoseHistory::end_tick() { index(ticks_.back()); }

void PoseHistory::index(Steps& steps) {
  std::vector<Step>& list = steps.list;
  const auto unsorted = std::ranges::is_sorted_until(list, {}, &Step::who);
  std::ranges::stable_sort(unsorted, list.end(), {}, &Step::who);
  std::ranges::inplace_merge(list, unsorted, {}, &Step::who);
  for (std::uint32_t at = 0; at < list.size(); ++at) {
    if (at == 0 || list[at - 1].who != list[at].who)
      steps.firsts.write(index_of(list[at].who)) = at;
  }
}

void PoseHistory::start_afresh(EntityId who, const Ground& place) {
  for (Steps& steps : ticks_) {
    for (Step& step : std::ranges::equal_range(steps.list, who, {}, &Step::who)) step.from = place;
  }
}

double PoseHistory::farthest_since(double tick) const {
  double metres = 0;
  for (const Steps& steps : ticks_) {
    if (static_cast<double>(steps.tick) > tick)
      metres += steps.longest_step + steps.longest_push + steps.longest_sidestep;
  }
  return metres;
}

Ground PoseHistory::after(EntityId who, const Ground& now, Tick tick) const {
  for (const Steps& steps : ticks_) {
    if (steps.tick <= tick) continue;
    const std::uint32_t first = steps.firsts[index_of(who)];
    if (first < steps.list.size() && steps.list[first].who == who) return steps.list[first].from;
  }
  return now;
}

Ground PoseHistory::rewound(EntityId who, const Ground& now, double tick) const {
  if (ticks_.empty() || tick >= static_cast<double>(ticks_.back().tick)) return now;
  const double whole = std::floor(tick);
  Ground then = after(who, now, static_cast<Tick>(whole));
  if (tick == whole) return then;
  const Ground next = after(who, now, static_cast<Tick>(whole) + 1);
  then.at = lerp(then.at, next.at, tick - whole);
  return then;
}

}  // namespace patina
