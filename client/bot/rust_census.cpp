#include "client/bot/rust_census.hpp"

#include <algorithm>

namespace patina {

void RustCensus::search(std::span<const Client* const> clients, std::size_t count) {
  for (count = std::min(count, clients.size()); count > 0; --count) {
    const Client& client = *clients[turn_++ % clients.size()];
    const Key rusty = client.catalog().key("base:rusty");
    for (const auto& [id, entity] : client.mirror().entities()) {
      if (entity.state.find(rusty) != nullptr && seen_.size() < max_count) seen_.insert(id);
    }
  }
}

}  // namespace patina
