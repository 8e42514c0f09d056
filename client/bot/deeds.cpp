#include "client/bot/deeds.hpp"

#include <algorithm>

namespace patina {

void Witness::watch(const Client& client, Deeds& deeds) {
  if (!loaded_key_) loaded_key_ = client.catalog().key("loaded");
  const auto items = client.mirror().carried_by(client.avatar());
  deeds.drops += std::erase_if(carried_, [&](const Carried& before) {
    return std::ranges::find(items, before.id, &Mirrored::id) == items.end();
  });
  for (const Mirrored* item : items) {
    const auto loaded = item->state.get<std::int64_t>(*loaded_key_);
    const auto before = std::ranges::find(carried_, item->id, &Carried::id);
    if (before == carried_.end()) {
      ++deeds.pick_ups;
      carried_.push_back({item->id, loaded});
      continue;
    }
    if (loaded > before->loaded) ++deeds.reloads;
    if (loaded < before->loaded) deeds.shots += static_cast<std::uint64_t>(before->loaded - loaded);
    before->loaded = loaded;
  }
}

}  // namespace patina
