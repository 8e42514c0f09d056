#include "client/view/hud/stat_sums.hpp"

#include <algorithm>
#include <cmath>

#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

// Of attachments on attachments.
constexpr int max_depth = 4;

std::vector<const StatChange*> changes_to(const Stat& stat, const TypeLook& look,
                                          const Catalog& catalog, const Bundle& state,
                                          std::span<const StatChange> others) {
  std::vector<const StatChange*> changes;
  const auto consider = [&](const StatChange& change) {
    if (change.stat == stat.name && state.find(change.key) != nullptr) changes.push_back(&change);
  };
  std::ranges::for_each(look.stat_changes, consider);
  for (const StatChange& change : catalog.stat_changes) {
    if (std::ranges::count(look.stat_changes, change.key, &StatChange::key) == 0) consider(change);
  }
  for (const StatChange& change : others) {
    if (change.stat == stat.name) changes.push_back(&change);
  }
  // So that their names come in the order of the sum.
  std::ranges::stable_partition(changes,
                                [](const StatChange* change) { return change->flat != 0; });
  return changes;
}

void add_passed_on(const ViewContext& context, const Mirrored& item, int depth,
                   std::vector<StatChange>& changes);

void add_received(const ViewContext& context, const Mirrored& item, int depth,
                  std::vector<StatChange>& changes) {
  const Key own = context.catalog.key(Role::modifiers);
  for (const Bundle& given : item.state.get<std::vector<Bundle>>(own)) {
    changes.push_back({{},
                       in_plain_words(given.get<std::string>(modifier_keys::source)),
                       given.get<std::string>(modifier_keys::stat),
                       given.number(modifier_keys::flat),
                       given.number(modifier_keys::multiplier)});
  }
  for (const Mirrored* inside : context.mirror.carried_by(item.id)) {
    const Compartment* slot =
        compartment_at(context.catalog.type(item.type).compartments, held(inside->location)->slot);
    if (slot != nullptr && slot->is_gear() && depth < max_depth)
      add_passed_on(context, *inside, depth + 1, changes);
  }
}

void add_passed_on(const ViewContext& context, const Mirrored& item, int depth,
                   std::vector<StatChange>& changes) {
  const TypeLook& look = context.catalog.type(item.type);
  changes.insert(changes.end(), look.modifiers.begin(), look.modifiers.end());
  std::vector<StatChange> received;
  add_received(context, item, depth, received);
  for (StatChange& change : received) {
    if (std::ranges::count(look.stats, change.stat, &Stat::name) == 0)
      changes.push_back(std::move(change));
  }
}

}  // namespace

Explanation explain(const Stat& stat, const TypeLook& look, const Catalog& catalog,
                    const Bundle& state, std::span<const StatChange> others) {
  double flat = stat.base;
  double multiplier = 1;
  std::string added;
  std::string multiplied;
  std::string causes;
  for (const StatChange* change : changes_to(stat, look, catalog, state, others)) {
    flat += change->flat;
    multiplier *= change->multiplier;
    if (change->flat != 0)
      added += (change->flat < 0 ? " − " : " + ") + amount(std::abs(change->flat), stat.unit);
    if (change->multiplier != 1) multiplied += " × " + amount(change->multiplier);
    causes += ", " + change->label;
  }
  const double number = std::max(flat * multiplier, 0.0);
  Explanation explained{amount(number, stat.unit), "", number};
  if (added.empty() && multiplied.empty()) return explained;
  explained.sum = amount(stat.base, stat.unit) + added;
  if (!added.empty() && !multiplied.empty()) explained.sum = "(" + explained.sum + ")";
  explained.sum += multiplied + causes;
  return explained;
}

std::vector<StatChange> modifiers_on(const ViewContext& context, const Mirrored& item) {
  std::vector<StatChange> changes;
  add_received(context, item, 0, changes);
  return changes;
}

std::vector<StatChange> modifiers_from(const ViewContext& context, const Mirrored& item) {
  std::vector<StatChange> changes;
  add_passed_on(context, item, 0, changes);
  std::vector<StatChange> sums;
  for (const StatChange& change : changes) {
    const auto sum = std::ranges::find(sums, change.stat, &StatChange::stat);
    if (sum == sums.end()) {
      sums.push_back(change);
    } else {
      sum->flat += change.flat;
      sum->multiplier *= change.multiplier;
    }
  }
  return sums;
}

std::string change_text(const StatChange& change) {
  const auto with_sign = [](double value) {
    return (value < 0 ? "−" : "+") + amount(std::abs(value));
  };
  const std::string share = with_sign(std::round((change.multiplier - 1) * 1000) / 10) + "%";
  if (change.multiplier == 1) return with_sign(change.flat);
  return change.flat == 0 ? share : with_sign(change.flat) + ", " + share;
}

}  // namespace patina
