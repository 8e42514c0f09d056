#include "server/sim/saving/spawn_inference.hpp"

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "server/game/items/inventory.hpp"
#include "server/game/maps/map_spawns.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/players/players.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

using Index = std::uint32_t;

// How readily play makes something vanish. What is gone is first taken to be of the likeliest kind.
enum class LossLikelihood : std::uint8_t { perishable, item, object };

struct Candidate {
  const Layout::Spawn* spawn = nullptr;
  bool made = false;
  EntityId entity{};
};

// The spawns between two whose entities stand in place, and the indexes between those of the two.
struct Gap {
  std::vector<Candidate*> candidates{};
  Index first = 1;
  Index end = 1;
};

// The longest run of them, in the map's order, whose ids rise.
std::vector<const Candidate*> longest_rising(const std::vector<const Candidate*>& all) {
  std::vector<const Candidate*> ends;
  std::map<const Candidate*, const Candidate*> earlier;
  for (const Candidate* one : all) {
    const auto end = std::ranges::lower_bound(ends, one->entity, {}, &Candidate::entity);
    earlier[one] = end != ends.begin() ? *std::prev(end) : nullptr;
    if (end != ends.end()) {
      *end = one;
    } else {
      ends.push_back(one);
    }
  }
  for (std::size_t at = ends.size(); at > 1; --at) ends[at - 2] = earlier[ends[at - 1]];
  return ends;
}

class SpawnInference {
 public:
  SpawnInference(const World& world, const SaveSchema& schema, std::vector<std::string>& warnings)
      : world_(world), warnings_(warnings) {
    for (const SavedType& type : schema.types) known_types_.insert(type.name);
    const auto& map = world.resource<OpenMap>();
    for (const Layout::Spawn& spawn : map.spawns) {
      // What a spawn point drew cannot be told from anything else.
      if (!map.levels.generate(spawn.ground.floor))
        candidates_.push_back({&spawn, spawn.by_chance});
    }
  }

  std::vector<SavedMap::Spawn> run(bool has_same_packs) {
    for (Candidate& candidate : candidates_) match_in_place(candidate);
    const std::vector<Gap> gaps = find_gaps();
    Gap whole{.end = gaps.back().end};
    for (Candidate& candidate : candidates_) whole.candidates.push_back(&candidate);
    for (Index index = whole.first; index < whole.end; ++index) {
      if (!taken_.contains(first_id(index))) unmatched_[first_type_at(index)].insert(index);
    }

    // What is gone beyond the last spawn need not have been the map's, unless a level follows.
    const Index end = gaps.back().end;
    const bool end_is_known =
        has_same_packs || (end < world_.entities().indexes() && is_on_a_level(first_id(end)));

    for (const Gap& gap : gaps) match_living(gap);
    match_living(whole);
    for (const Gap& gap : gaps) {
      match_gone(gap, LossLikelihood::perishable);
      match_gone(gap, LossLikelihood::item);
      if (end_is_known || &gap != &gaps.back()) match_gone(gap, LossLikelihood::object);
      match_holdings(gap);
    }
    // For spawns that have also changed their order.
    match_gone(whole, LossLikelihood::perishable);
    match_gone(whole, LossLikelihood::item);

    std::vector<SavedMap::Spawn> made;
    for (const Candidate& candidate : candidates_) {
      if (!candidate.made) continue;
      made.emplace_back(to_entry(world_, *candidate.spawn)).entity = candidate.entity;
    }
    return made;
  }

 private:
  // That of the first entity to have the index.
  static EntityId first_id(Index index) { return EntityId{index}; }
  static bool is_first(EntityId id) { return id != EntityId::none && id == first_id(index_of(id)); }

  // None if that entity is gone.
  [[nodiscard]] std::optional<TypeId> first_type_at(Index index) const {
    if (!world_.alive(first_id(index))) return std::nullopt;
    return world_.type_of(first_id(index)).id;
  }

  [[nodiscard]] LossLikelihood likelihood_of(TypeId id) const {
    const Type& type = world_.type(id);
    const auto shows = [&](const char* cue) {
      return world_.resource<Catalog>().type(id).effect(*world_.keys().find(cue)) != nullptr;
    };
    const auto has = [&](const char* field) { return type.starts_with(world_.store_named(field)); };
    if (has("health") || has("durability") || has("torch_seconds") || shows("blast"))
      return LossLikelihood::perishable;
    return type.part<Item>() != nullptr ? LossLikelihood::item : LossLikelihood::object;
  }

  // Also one that an operator has spawned there, as the map's would not appear.
  void match_in_place(Candidate& candidate) {
    const Layout::Spawn& spawn = *candidate.spawn;
    if (candidate.made) return;
    for (const EntityId id : entities_on_tile(world_, spawn.ground)) {
      if (world_.type_of(id).id != spawn.type ||
          (world_.part<Item>(id) != nullptr && on_ground(world_, id)->at != spawn.ground.at) ||
          !taken_.insert(id).second) {
        continue;
      }
      candidate = {&spawn, true, id};
      Index index = index_of(id);
      for (const TypeId item : spawn.holds) {
        if (!is_first(id) || first_type_at(++index).value_or(item) != item) break;
        taken_.insert(first_id(index));
      }
      return;
    }
  }

  std::vector<Gap> find_gaps() {
    std::vector<const Candidate*> anchors;
    for (const Candidate& candidate : candidates_) {
      if (is_first(candidate.entity)) anchors.push_back(&candidate);
    }
    anchors = longest_rising(anchors);
    std::vector<Gap> gaps(1);
    for (Candidate& candidate : candidates_) {
      if (gaps.size() <= anchors.size() && &candidate == anchors[gaps.size() - 1]) {
        const Index index = gaps.back().end = index_of(candidate.entity);
        gaps.push_back({.first = index + 1});
      } else if (!candidate.spawn->by_chance) {
        gaps.back().candidates.push_back(&candidate);
      }
    }
    gaps.back().end = find_end(gaps.back().first);
    return gaps;
  }

  // Far enough for every spawn that is not matched yet, but not into what came after the map's.
  [[nodiscard]] Index find_end(Index index) const {
    std::size_t wanted = 0;
    std::set<std::optional<TypeId>> types{std::nullopt};
    for (const Candidate& candidate : candidates_) {
      if (candidate.spawn->by_chance || is_first(candidate.entity)) continue;
      wanted += 1 + candidate.spawn->holds.size();
      types.insert(candidate.spawn->type);
      types.insert(candidate.spawn->holds.begin(), candidate.spawn->holds.end());
    }
    for (; wanted > 0 && index < world_.entities().indexes() && !came_later(index); ++index) {
      if (!taken_.contains(first_id(index)) && types.contains(first_type_at(index))) --wanted;
    }
    return index;
  }

  [[nodiscard]] bool came_later(Index index) const {
    const EntityId id = first_id(index);
    if (!world_.alive(id) || world_.part<Item>(id) != nullptr) return false;
    return world_.has<SlotOf>(id) || world_.type_of(id).id == world_.resource<PlayerRules>().type ||
           is_on_a_level(id);
  }

  [[nodiscard]] bool is_on_a_level(EntityId id) const {
    return world_.alive(id) &&
           world_.resource<OpenMap>().levels.generate(whereabouts(world_, id).floor);
  }

  // Without a type, one that is gone.
  std::optional<Index> take(std::optional<TypeId> type, const Gap& gap) {
    std::set<Index>& indexes = unmatched_[type];
    const auto found = indexes.lower_bound(gap.first);
    if (found == indexes.end() || *found >= gap.end) return std::nullopt;
    return indexes.extract(found).value();
  }

  void match_living(const Gap& gap) {
    for (Candidate* candidate : gap.candidates) {
      const auto index = candidate->made ? std::nullopt : take(candidate->spawn->type, gap);
      if (index) *candidate = {candidate->spawn, true, first_id(*index)};
    }
  }

  void match_gone(const Gap& gap, LossLikelihood likelihood) {
    std::vector<Candidate*> rivals = gap.candidates;
    std::erase_if(rivals, [&](const Candidate* candidate) {
      const TypeId type = candidate->spawn->type;
      return candidate->made || !known_types_.contains(world_.type(type).name) ||
             likelihood_of(type) != likelihood;
    });
    std::size_t count = 0;
    for (; count < rivals.size() && take(std::nullopt, gap); ++count) rivals[count]->made = true;
    const auto is_like_the_first = [&](const Candidate* rival) {
      return rival->spawn->type == rivals.front()->spawn->type;
    };
    if (count == 0 || count == rivals.size() || std::ranges::all_of(rivals, is_like_the_first))
      return;
    std::set<std::string> names;
    for (Candidate* rival : rivals) {
      rival->made = true;
      names.insert(world_.type(rival->spawn->type).name);
    }
    warnings_.push_back(fmt::format(
        "the save does not show which of {} spawns of {} the map has gained, so none is made: use "
        "the command `spawn` for those that are new",
        rivals.size(), fmt::join(names, ", ")));
  }

  // Of the spawns that are not in place, so that no other is taken to be one of those items.
  void match_holdings(const Gap& gap) {
    for (const Candidate* candidate : gap.candidates) {
      if (!candidate->made || taken_.contains(candidate->entity)) continue;
      for (const TypeId item : candidate->spawn->holds) {
        if (!take(item, gap)) take(std::nullopt, gap);
      }
    }
  }

  const World& world_;
  std::vector<std::string>& warnings_;
  std::set<std::string> known_types_;
  std::vector<Candidate> candidates_;  // In the map's order.
  std::set<EntityId> taken_;           // By the spawns that are in place.
  std::map<std::optional<TypeId>, std::set<Index>> unmatched_;
};

}  // namespace

std::vector<SavedMap::Spawn> infer_made_spawns(const World& world, const SaveSchema& schema,
                                               bool has_same_packs,
                                               std::vector<std::string>& warnings) {
  return SpawnInference(world, schema, warnings).run(has_same_packs);
}

}  // namespace patina
