#include "server/game/npcs/queries.hpp"

#include <algorithm>
#include <limits>

#include "common/text.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/properties.hpp"
#include "server/game/smart_objects/claims.hpp"
#include "server/game/space/grid.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

constexpr std::size_t max_results = 5;
constexpr Range radii{0.1, 64};
constexpr Range any_score{-1e15, 1e15};
// What each floor between adds to a distance.
constexpr double storey_metres = 5;
// While another option runs, a query that found nothing is not tried again for this long.
constexpr double retry_seconds = 0.5;

using Measure = std::function<std::optional<Value>(const World&, EntityId)>;

struct Query {
  struct Filter {
    Measure measure;
    Range range;
  };
  struct Score {
    Measure measure;
    double weight = 0;
  };

  std::string name{};
  // It finds what is of one of these types, and passes the test if there is one.
  std::vector<bool> types{};
  std::function<bool(const World&, EntityId)> generates{};
  double within = 0;
  bool from_claims = false;
  std::vector<Filter> filters{};
  double nearness = 0;  // The weight of a score that falls from 1 at the anchor to 0 at `within`.
  std::vector<Score> scores{};
};

using Queries = std::vector<Query>;

double number_of(const Measure& measure, const World& world, EntityId id) {
  const auto value = measure(world, id);
  return value ? as_number(*value) : 0;
}

void gather(const Agent& agent, std::uint32_t number, const Ground& anchor,
            std::vector<Mind::Finding>& found) {
  const World& world = agent.world;
  const Query& query = world.resource<Queries>()[number];
  const auto is_sought = [&](TypeId type) -> bool { return query.types[raw(type)]; };
  // Ties go by id, so the order of the grid does not matter.
  const auto rank = [](const Mind::Finding& one) { return std::pair{-one.score, one.entity}; };
  world.resource<Grid>().each_near(anchor.at, query.within, is_sought, [&](EntityId id) {
    if ((query.generates && !query.generates(world, id)) || id == agent.id) return;
    const Ground place = whereabouts(world, id);
    const int storeys = std::abs(place.floor - anchor.floor);
    const double metres = distance(place.at, anchor.at) + storey_metres * storeys;
    const auto passes = [&](const Query::Filter& filter) {
      const double value = number_of(filter.measure, world, id);
      return value >= filter.range.min && value <= filter.range.max;
    };
    if (metres > query.within) return;
    double score = query.nearness * (1 - metres / query.within);
    for (const auto& [measure, weight] : query.scores)
      score += weight * number_of(measure, world, id);
    if ((found.size() == max_results && rank(found.back()) < std::pair{-score, id}) ||
        world.resource<OpenMap>().levels.separate(place.floor, anchor.floor) ||
        is_shunned(agent, id) || !std::ranges::all_of(query.filters, passes)) {
      return;
    }
    const auto again = std::ranges::find(found, id, &Mind::Finding::entity);
    if (again == found.end())
      found.push_back({number, id, score, world.now()});
    else
      again->score = std::max(again->score, score);
    std::ranges::sort(found, {}, rank);
    if (found.size() > max_results) found.pop_back();
  });
}

Measure read_measure(const World& world, const std::string& name, const Reader& reader) {
  auto property = find_property(world, reader.pack() + ":" + name);
  if (!property) property = find_property(world, name);
  if (!property) reader.reject(property.error());
  return property ? property->get : Measure();
}

// A part that types list, or else a field of the component that is meant.
void read_entities(Setup& setup, const Reader& reader, Query& query) {
  const std::string name = reader.text();
  std::vector<bool> types;
  std::vector<std::string> parts;
  for (const Definition& type : setup.content.all("type")) {
    const Node* part = type.body.find(name);
    types.push_back(part != nullptr && std::holds_alternative<Node::Table>(part->value));
    for (const Member& member : std::get<Node::Table>(type.body.value)) parts.push_back(member.key);
  }
  if (std::ranges::find(types, true) != types.end()) {
    query.types = std::move(types);
  } else if (const Store* store = setup.world.store_named(name)) {
    query.types.assign(types.size(), true);
    query.generates = [store](const World&, EntityId id) { return store->has(id); };
  } else {
    reader.reject(fmt::format("no part, component or field is named '{}'{}", name,
                              did_you_mean(name, parts)));
  }
}

void read_slots(Setup& setup, const Reader& reader, Query& query) {
  const std::string offer = lower_case(reader.text());
  std::vector<std::string> offers;
  for (const Type& type : setup.world.types()) {
    if (const auto* slots = type.part<SlotPlans>()) {
      for (const SlotPlan& plan : slots->plans) offers.push_back(plan.offers);
    }
  }
  if (std::ranges::find(offers, offer) == offers.end()) {
    reader.reject(fmt::format("no slot offers '{}'{}", offer, did_you_mean(offer, offers)));
  }
  query.types.resize(setup.world.types().size());
  query.types[raw(setup.world.resource<SlotType>().id)] = true;
  query.generates = [offer](const World& world, EntityId id) {
    return is_free(world, id) && plan_of(world, id)->offers == offer;
  };
}

Query read_query(Setup& setup, const Definition& definition) {
  const Reader reader = setup.content.read(definition);
  Query query{.name = definition.name, .within = reader["within"].number(radii)};
  if (static_cast<bool>(reader["slots"]) == static_cast<bool>(reader["entities"])) {
    reader.reject("needs either 'slots' or 'entities'");
  }
  if (reader["slots"]) read_slots(setup, reader["slots"], query);
  if (reader["entities"]) read_entities(setup, reader["entities"], query);
  query.from_claims = reader["anchor"] && reader["anchor"].choice({"agent", "claims"}) == 1;
  for (const auto& [name, limits] : reader["where"].members()) {
    query.filters.push_back({read_measure(setup.world, name, limits),
                             {limits["min"].number(any_score, any_score.min),
                              limits["max"].number(any_score, any_score.max)}});
  }
  query.nearness = reader["scores"]["near"].number(any_score, reader["scores"] ? 0 : 1);
  for (const auto& [name, weight] : reader["scores"].members()) {
    if (name != "near")
      query.scores.push_back({read_measure(setup.world, name, weight), weight.number(any_score)});
  }
  return query;
}

}  // namespace

std::uint32_t query_named(Setup& setup, const Reader& reader) {
  return static_cast<std::uint32_t>(reader.reference(setup.content.directory("query")).value_or(0));
}

void survey(Agent& agent, std::uint32_t query) {
  const World& world = agent.world;
  std::vector<Mind::Finding>& kept = agent.mind.findings;
  const auto last = std::ranges::find(kept, query, &Mind::Finding::query);
  if (agent.tentative && last != kept.end() && last->entity == EntityId::none &&
      world.now() - last->at < world.rate().ticks(retry_seconds)) {
    return;
  }
  std::vector<Mind::Finding> found;
  if (world.resource<Queries>()[query].from_claims) {
    for (const auto [slot] : claims_of(world, agent.id))
      gather(agent, query, whereabouts(world, slot), found);
  } else {
    gather(agent, query, agent.place, found);
  }
  std::erase_if(kept, [query](const Mind::Finding& finding) { return finding.query == query; });
  kept.insert(kept.end(), found.begin(), found.end());
  if (found.empty()) kept.push_back({.query = query, .at = world.now()});
  while (kept.size() > Mind::max_findings) {
    std::erase_if(kept, [oldest = kept.front().query](const Mind::Finding& one) {
      return one.query == oldest;
    });
  }
}

std::size_t query_count(const Scope& scope) { return scope.resource<Queries>().size(); }

EntityId best_found(const Agent& agent, std::uint32_t query) {
  const auto best = std::ranges::find(agent.mind.findings, query, &Mind::Finding::query);
  return best != agent.mind.findings.end() && agent.world.alive(best->entity) ? best->entity
                                                                              : EntityId::none;
}

std::vector<std::string> describe_findings(const World& world, const Mind& mind) {
  std::vector<std::string> lines;
  for (const auto& [query, entity, score, at] : mind.findings) {
    const std::string& name = world.resource<Queries>()[query].name;
    if (entity == EntityId::none) {
      lines.push_back(name + ": nothing");
    } else {
      lines.push_back(fmt::format("{}: {} {}, score {:.3f}", name,
                                  world.alive(entity) ? world.type_of(entity).name : "gone",
                                  raw(entity), score));
    }
  }
  return lines;
}

void add_queries(Setup& setup) {
  setup.finally([&setup, &queries = setup.world.add_resource<Queries>()] {
    for (const Definition& query : setup.content.all("query"))
      queries.push_back(read_query(setup, query));
  });
}

}  // namespace patina
