#include "client/bot/action_counts.hpp"

#include <algorithm>
#include <utility>

namespace patina {

void ActionCounter::count(const Cue& cue, const Catalog& catalog, ActionCounts& actions) const {
  if (cue.kind == keys_->thrown) ++actions.throws;
  if (cue.kind != keys_->use) return;
  const ItemKind kind = keys_->kind_of(catalog.type(cue.type));
  if (kind == ItemKind::melee && catalog.type(cue.type).item) ++actions.swings;
  if (kind == ItemKind::supply) ++actions.supplies;
  if (kind == ItemKind::explosive) ++actions.fuses;
}

void ActionCounter::watch(const Client& client, std::span<const Cue> cues, ActionCounts& actions) {
  const bool is_first_look = !keys_;
  if (is_first_look) keys_.emplace(client.catalog());
  for (const Cue& cue : cues) {
    if (cue.source == client.avatar()) count(cue, client.catalog(), actions);
  }
  if (const Mirrored* self = client.mirror().find(client.avatar())) {
    const auto deaths = self->state.get<std::int64_t>(keys_->deaths);
    if (is_first_look) deaths_ = deaths;  // A character that returns brings its past.
    actions.deaths += static_cast<std::uint64_t>(deaths - std::exchange(deaths_, deaths));
  }
  const auto items = client.mirror().carried_by(client.avatar());
  actions.drops += std::erase_if(carried_, [&](const Carried& before) {
    return std::ranges::find(items, before.id, &Mirrored::id) == items.end();
  });
  for (const Mirrored* item : items) {
    const auto loaded = item->state.get<std::int64_t>(keys_->loaded);
    const auto before = std::ranges::find(carried_, item->id, &Carried::id);
    if (before == carried_.end()) {
      ++actions.pick_ups;
      carried_.push_back({item->id, loaded});
      continue;
    }
    if (loaded > before->loaded) ++actions.reloads;
    if (loaded < before->loaded)
      actions.shots += static_cast<std::uint64_t>(before->loaded - loaded);
    before->loaded = loaded;
  }
}

}  // namespace patina
