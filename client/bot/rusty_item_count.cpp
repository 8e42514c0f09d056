#include "client/bot/rusty_item_count.hpp"

#include <algorithm>

namespace patina {
namespace {

// In whichever pack the game has it.
Key rusty_key(const Catalog& catalog) {
  const auto found = std::ranges::find_if(
      catalog.keys, [](const KeyName& key) { return key.name.ends_with(":rusty"); });
  return found != catalog.keys.end() ? found->key : Key::none;
}

}  // namespace

void RustyItemCount::search(std::span<const Client* const> clients, std::size_t count) {
  for (count = std::min(count, clients.size()); count > 0; --count) {
    const Client& client = *clients[turn_++ % clients.size()];
    const Key rusty = rusty_key(client.catalog());
    for (const auto& [id, entity] : client.mirror().entities()) {
      if (entity.state.find(rusty) != nullptr && seen_.size() < max_count) seen_.insert(id);
    }
  }
}

}  // namespace patina
