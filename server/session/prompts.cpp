#include "server/session/prompts.hpp"

#include "server/game/interaction/interaction.hpp"

namespace patina {

void Prompts::send(const World& world, Transport& transport, Time now,
                   const std::function<EntityId(PeerId)>& avatar_of) {
  searched_ -= std::min(searched_, max_searched_per_tick);
  auto next = subscribers_.upper_bound(last_served_);
  for (std::size_t left = subscribers_.size(); left > 0 && searched_ < max_searched_per_tick;
       --left, ++next) {
    if (next == subscribers_.end()) next = subscribers_.begin();
    auto& [peer, subscriber] = *next;
    if (now < subscriber.due) continue;
    last_served_ = peer;
    subscriber.due = now + period;
    InteractionPreview preview = preview_interaction(world, avatar_of(peer));
    searched_ += preview.searched;
    Prompt prompt{preview.target, std::move(preview.text), preview.possible};
    if (prompt == subscriber.sent || transport.queued_bytes(peer) > max_queued_bytes) continue;
    transport.send(peer, Channel::control, encode(prompt));
    subscriber.sent = std::move(prompt);
  }
}

}  // namespace patina
